package io.fabricbench.results.file;

import java.util.Optional;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.repository.Repository;

/** Reads files. */
interface StoredFiles extends Repository<StoredFile, String> {
    Optional<StoredFile> findById(String id);

    @NativeQuery("select content from file_chunks where file_id = :id and offset_bytes = :offset")
    Optional<byte[]> findChunk(String id, long offset);
}

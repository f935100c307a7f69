package io.fabricbench.results.file;

import io.fabricbench.protocol.v1.FileInfo;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.Immutable;

/** A file's name and size. */
@Entity
@Immutable
@Table(name = "files")
class StoredFile {
    @Id
    private String id;

    private long sizeBytes;

    protected StoredFile() {}

    FileInfo toMessage() {
        return FileInfo.newBuilder().setId(id).setSizeBytes(sizeBytes).build();
    }
}

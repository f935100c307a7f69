package io.fabricbench.results.outcome;

import java.util.List;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.repository.Repository;

/** Reads outcomes. */
interface StoredOutcomes extends Repository<StoredOutcome, String> {
    @NativeQuery("select * from outcomes where hash = any (:hashes)")
    List<StoredOutcome> findAll(String[] hashes);

    @NativeQuery("select hash, size_bytes from outcomes where hash = any (:hashes)")
    List<Size> findSizes(String[] hashes);

    /** How large an outcome is, found without reading it. */
    record Size(String hash, Integer bytes) {}
}

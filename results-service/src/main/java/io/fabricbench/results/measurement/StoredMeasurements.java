package io.fabricbench.results.measurement;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.repository.Repository;

/** Reads measurements, without their contents. */
interface StoredMeasurements extends Repository<StoredMeasurement, UUID> {
    Optional<StoredMeasurement> findById(UUID id);

    /** Newest first. An empty filter matches all. */
    @NativeQuery("""
            select id, sequence, owner, name, created_at, benchmarks, row_count from measurements
            where sequence < :before
              and (:owner = '' or owner = :owner)
              and strpos(lower(concat_ws(chr(10), name, array_to_string(benchmarks, chr(10)))), lower(:text)) > 0
            order by sequence desc limit :limit
            """)
    List<StoredMeasurement> search(String owner, String text, long before, int limit);
}

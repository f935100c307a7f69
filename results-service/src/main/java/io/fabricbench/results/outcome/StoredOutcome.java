package io.fabricbench.results.outcome;

import io.fabricbench.protocol.v1.Outcome;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.Immutable;

/** The result of a task that succeeded. */
@Entity
@Immutable
@Table(name = "outcomes")
class StoredOutcome {
    @Id
    private String hash;

    private String modelVersion;
    private String resultJson;

    protected StoredOutcome() {}

    Outcome toMessage() {
        return Outcome.newBuilder()
                .setHash(hash)
                .setModelVersion(modelVersion)
                .setResultJson(resultJson)
                .build();
    }
}

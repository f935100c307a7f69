package io.fabricbench.gateway.measurement;

import io.fabricbench.gateway.backend.Backend;
import io.fabricbench.protocol.v1.MeasurementInfo;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;

@Schema(description = "Benchmark output that was posted.")
record MeasurementSummary(
        String id,
        String name,
        String owner,
        Instant createdAt,

        @Schema(description = "Each benchmark that it has rows of.")
        List<String> benchmarks,

        int rowCount) {
    static MeasurementSummary of(MeasurementInfo info) {
        return new MeasurementSummary(
                info.getId(),
                info.getName(),
                info.getOwner(),
                Backend.instant(info.getCreatedAt()),
                List.copyOf(info.getBenchmarksList()),
                info.getRowCount());
    }
}

package io.fabricbench.results.aggregate;

import static io.fabricbench.runtime.grpc.Replies.refusal;

import io.fabricbench.experiment.json.Json;
import io.fabricbench.protocol.v1.AggregateRequest;
import io.fabricbench.protocol.v1.AggregateResponse;
import io.fabricbench.results.digest.Digests;
import io.fabricbench.results.sweep.Sweep;
import io.fabricbench.results.sweep.SweptRun;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The messages of one {@code Aggregate} call, and then its answer. */
public final class Aggregation {
    private final Digests digests;
    private final List<SweptRun> runs = new ArrayList<>();
    private AggregateRequest query = AggregateRequest.getDefaultInstance();

    public Aggregation(Digests digests) {
        this.digests = digests;
    }

    public void add(AggregateRequest part) {
        if (part.hasRuns()) {
            part.getRuns().getRunsList().forEach(run -> runs.add(SweptRun.of(run)));
        } else {
            query = part;
        }
    }

    public AggregateResponse answer() {
        Sweep sweep = Sweep.stored(runs, digests);
        Map<String, Object> document = switch (query.getPartCase()) {
            case FACETS -> Facets.of(sweep);
            case SERIES -> Series.of(sweep, query.getSeries());
            case POINTS -> new PointTable(sweep, digests).page(query.getPoints());
            case RUNS, PART_NOT_SET -> throw refusal(Status.INVALID_ARGUMENT, "The call has no query.");
        };
        return AggregateResponse.newBuilder().setJson(Json.text(document)).build();
    }
}

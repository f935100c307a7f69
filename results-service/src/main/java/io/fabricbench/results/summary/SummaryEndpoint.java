package io.fabricbench.results.summary;

import static io.fabricbench.runtime.grpc.Replies.reply;

import io.fabricbench.protocol.v1.AggregateRequest;
import io.fabricbench.protocol.v1.AggregateResponse;
import io.fabricbench.protocol.v1.CompareRequest;
import io.fabricbench.protocol.v1.CompareResponse;
import io.fabricbench.protocol.v1.SummaryServiceGrpc;
import io.fabricbench.results.aggregate.Aggregation;
import io.fabricbench.results.comparison.Comparison;
import io.fabricbench.results.digest.Digests;
import io.fabricbench.results.measurement.MeasurementStorage;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Serves {@code SummaryService}. */
@Component
class SummaryEndpoint extends SummaryServiceGrpc.SummaryServiceImplBase {
    /** An answer holds a whole experiment's grid in memory and keeps a core busy, so only a few are made at once. */
    private final Semaphore turns =
            new Semaphore(Math.max(2, Runtime.getRuntime().availableProcessors()), true);

    private final Digests digests;
    private final MeasurementStorage measurements;

    SummaryEndpoint(Digests digests, MeasurementStorage measurements) {
        this.digests = digests;
        this.measurements = measurements;
    }

    @Override
    public StreamObserver<AggregateRequest> aggregate(StreamObserver<AggregateResponse> call) {
        Aggregation aggregation = new Aggregation(digests);
        return collecting(aggregation::add, aggregation::answer, call);
    }

    @Override
    public StreamObserver<CompareRequest> compare(StreamObserver<CompareResponse> call) {
        Comparison comparison = new Comparison(digests, measurements);
        return collecting(comparison::add, comparison::answer, call);
    }

    private <Q, R> StreamObserver<Q> collecting(Consumer<Q> add, Supplier<R> answer, StreamObserver<R> call) {
        return new StreamObserver<>() {
            @Override
            public void onNext(Q part) {
                add.accept(part);
            }

            @Override
            public void onError(Throwable cause) {
                // The caller gave up, and nothing was stored.
            }

            @Override
            public void onCompleted() {
                turns.acquireUninterruptibly();
                try {
                    reply(call, answer.get());
                } finally {
                    turns.release();
                }
            }
        };
    }
}

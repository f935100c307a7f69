package io.fabricbench.scheduler.experiment;

import static io.fabricbench.runtime.grpc.Replies.refusal;
import static java.util.Objects.requireNonNull;

import com.google.protobuf.Message;
import io.fabricbench.protocol.v1.Experiment;
import io.fabricbench.protocol.v1.ExperimentSource;
import io.fabricbench.protocol.v1.ListExperimentsRequest;
import io.fabricbench.protocol.v1.ListExperimentsResponse;
import io.fabricbench.protocol.v1.ListRunsResponse;
import io.fabricbench.protocol.v1.Run;
import io.fabricbench.protocol.v1.State;
import io.fabricbench.runtime.grpc.Fields;
import io.fabricbench.scheduler.queue.Names;
import io.grpc.Status;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Answers questions about experiments. */
@Component
class Catalogue {
    private static final int LARGEST_PAGE = 1_000;
    private static final int PAGE_BYTES = 8 << 20;

    private final StoredExperiments experiments;
    private final StoredSources sources;
    private final StoredRuns runs;
    private final TransactionTemplate snapshot;

    Catalogue(
            StoredExperiments experiments,
            StoredSources sources,
            StoredRuns runs,
            PlatformTransactionManager transactions) {
        this.experiments = experiments;
        this.sources = sources;
        this.runs = runs;
        snapshot = new TransactionTemplate(transactions);
        snapshot.setReadOnly(true);
        snapshot.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
    }

    Experiment get(UUID id) {
        return experiments
                .findById(id)
                .orElseThrow(() -> Fields.notFound("experiment", id))
                .toMessage();
    }

    ExperimentSource source(UUID id) {
        return sources.findById(id)
                .orElseThrow(() -> Fields.notFound("experiment", id))
                .toMessage();
    }

    ListExperimentsResponse list(ListExperimentsRequest request) {
        int limit = limit(request.getLimit(), 50);
        List<StoredExperiment> found = experiments.search(
                Names.of(request.getKind()),
                request.getState() == State.STATE_UNSPECIFIED ? "" : Names.of(request.getState()),
                Fields.storable(request.getOwner()),
                Fields.storable(request.getTag()),
                Fields.storable(request.getText()),
                before(request.getCursor()),
                limit + 1);
        List<Experiment> shown = fitting(
                found.stream().limit(limit).map(StoredExperiment::toMessage).toList());
        ListExperimentsResponse.Builder page =
                ListExperimentsResponse.newBuilder().addAllExperiments(shown);
        if (found.size() > shown.size()) {
            page.setNextCursor(Long.toString(found.get(shown.size() - 1).sequence()));
        }
        return page.build();
    }

    ListRunsResponse runs(UUID id, int first, int limit) {
        if (first < 0) {
            throw refusal(Status.INVALID_ARGUMENT, "Runs are numbered from 0.");
        }
        return requireNonNull(snapshot.execute(status -> {
            Experiment experiment = get(id);
            int total = experiment.getRuns().getTotal();
            int end = (int) Math.min(total, (long) first + limit(limit, 100));
            List<Run> shown = fitting(runs.findRange(id, first, end).stream()
                    .map(StoredRun::toMessage)
                    .toList());
            ListRunsResponse.Builder page =
                    ListRunsResponse.newBuilder().setExperiment(experiment).addAllRuns(shown);
            if (first + shown.size() < total) {
                page.setNextIndex(first + shown.size());
            }
            return page.build();
        }));
    }

    /** As many as a message has room for, and at least one. */
    private static <T extends Message> List<T> fitting(List<T> items) {
        int count = 0;
        for (long bytes = 0; count < items.size() && bytes < PAGE_BYTES; count++) {
            bytes += items.get(count).getSerializedSize();
        }
        return items.subList(0, count);
    }

    private static int limit(int asked, int fallback) {
        return asked <= 0 ? fallback : Math.min(asked, LARGEST_PAGE);
    }

    private static long before(String cursor) {
        if (!cursor.matches("[0-9]{0,18}")) {
            throw refusal(Status.INVALID_ARGUMENT, "The cursor is not one that a page of this list gave.");
        }
        return cursor.isEmpty() ? Long.MAX_VALUE : Long.parseLong(cursor);
    }
}

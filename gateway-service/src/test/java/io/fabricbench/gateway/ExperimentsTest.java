package io.fabricbench.gateway;

import static io.fabricbench.protocol.v1.ExperimentServiceGrpc.getGetExperimentMethod;
import static io.fabricbench.protocol.v1.ExperimentServiceGrpc.getListExperimentsMethod;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.protocol.v1.ActiveRun;
import io.fabricbench.protocol.v1.ListExperimentsRequest;
import io.fabricbench.protocol.v1.ListExperimentsResponse;
import io.fabricbench.protocol.v1.ListWorkersResponse;
import io.fabricbench.protocol.v1.LiveWorker;
import io.fabricbench.protocol.v1.State;
import io.fabricbench.protocol.v1.WorkServiceGrpc;
import io.fabricbench.protocol.v1.Worker;
import io.grpc.Status;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.json.JsonMapper;

@Timeout(60)
class ExperimentsTest extends OpenGateway {
    private static final String ROUTE = "/experiments/" + Messages.ID;

    @Test
    void filtersReachTheScheduler() {
        BACKEND.on(
                getListExperimentsMethod(),
                request -> ListExperimentsResponse.newBuilder()
                        .addExperiments(Messages.experiment(1, 2))
                        .setNextCursor("more")
                        .build());

        Reply page = GATEWAY.get("/experiments?state=running&tag=t&tag=u,v&owner=o&text=a%20b&limit=5000&cursor=c");

        assertThat(page.text("/items/0/created_at")).isEqualTo("1970-01-02T00:00:00Z");
        assertThat(page.text("/next")).isEqualTo("more");
        assertThat(BACKEND.received(getListExperimentsMethod()))
                .containsExactly(ListExperimentsRequest.newBuilder()
                        .setState(State.STATE_RUNNING)
                        .setTag("t")
                        .addTags("t")
                        .addTags("u,v")
                        .setOwner("o")
                        .setText("a b")
                        .setLimit(1000)
                        .setCursor("c")
                        .build());
    }

    @Test
    void anExperimentComesWithItsFile() {
        BACKEND.on(getGetExperimentMethod(), request -> Messages.found(1, 2));

        assertThat(GATEWAY.get(ROUTE).text("/file")).isEqualTo(Messages.SWEEP);
    }

    @Test
    void aStreamSendsEachChangeOutlastsAnOutageAndEnds() {
        Queue<Integer> succeeded = new ArrayDeque<>(List.of(0, 0, -1, -1, 1, 1, 2));
        BACKEND.on(getGetExperimentMethod(), request -> {
            int count = succeeded.remove();
            if (count < 0) {
                throw Status.UNAVAILABLE.asRuntimeException();
            }
            return Messages.found(count, 2);
        });

        assertThat(progress()).containsExactly(0, 1, 2);
    }

    @Test
    void aStreamOfAnEndedExperimentHasOneEvent() {
        BACKEND.on(getGetExperimentMethod(), request -> Messages.found(2, 2));

        assertThat(progress()).containsExactly(2);
    }

    @Test
    void aStreamEndsWhenItsExperimentIsDeleted() {
        BACKEND.on(getGetExperimentMethod(), request -> {
            BACKEND.fail(getGetExperimentMethod(), Status.NOT_FOUND);
            return Messages.found(0, 2);
        });

        assertThat(progress()).containsExactly(0);
        assertThat(GATEWAY.get(ROUTE + "/events", "Accept", "text/event-stream").status())
                .isEqualTo(404);
    }

    @Test
    void workersAreListedWithTheirRuns() {
        BACKEND.on(
                WorkServiceGrpc.getListWorkersMethod(),
                request -> ListWorkersResponse.newBuilder()
                        .setQueued(7)
                        .addWorkers(LiveWorker.newBuilder()
                                .setWorker(Worker.newBuilder().setName("worker-1"))
                                .addRuns(ActiveRun.newBuilder()
                                        .setExperimentId(Messages.ID)
                                        .setIndex(3)))
                        .build());

        Reply workers = GATEWAY.get("/workers");

        assertThat(List.of(
                        workers.text("/queued"), workers.text("/items/0/name"), workers.text("/items/0/runs/0/index")))
                .containsExactly("7", "worker-1", "3");
    }

    private static List<Integer> progress() {
        return GATEWAY.get(ROUTE + "/events")
                .body()
                .lines()
                .filter(line -> line.startsWith("data:"))
                .map(line -> JsonMapper.shared()
                        .readTree(line.substring(5))
                        .at("/runs/succeeded")
                        .asInt())
                .toList();
    }
}

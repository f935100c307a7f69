package io.fabricbench.emulator.workload.goal;

import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.host.Core;
import io.fabricbench.emulator.host.Payloads;
import io.fabricbench.emulator.input.Schedule;
import io.fabricbench.emulator.mpi.Rank;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * One rank's operations, each started as soon as those that it requires allow. A rank with one cpu does everything
 * on its own core. One with several has a core for each besides, and an operation waits only for the cpu that it names.
 * Buffers are registered already.
 */
final class Replay {
    private static final int ENDED = -1;

    private final Rank rank;
    private final Schedule.Operations operations;
    private final LongConsumer finished;
    private final boolean hasSeveralCpus;
    private final Map<Integer, Core> cores = new HashMap<>();
    private final Buffer sendArea;
    private final Buffer receiveArea;

    /** For each operation, how many of its requirements are unmet, or {@link #ENDED}. */
    private final int[] unmet;

    private int left;
    private long lastEndPs;

    Replay(Rank rank, Schedule.Operations operations, LongConsumer finished) {
        this.rank = rank;
        this.operations = operations;
        this.finished = finished;
        this.left = operations.count();
        this.unmet = IntStream.range(0, left).map(operations::requirements).toArray();
        this.hasSeveralCpus = IntStream.range(0, left).anyMatch(each -> operations.cpu(each) != 0);
        long largest = IntStream.range(0, left)
                .filter(each -> operations.action(each) != Schedule.Action.COMPUTE)
                .mapToLong(operations::amount)
                .max()
                .orElse(0);
        this.sendArea = rank.core().allocateRegistered(largest);
        this.receiveArea = rank.core().allocateRegistered(largest);
    }

    void start(long startPs) {
        if (left == 0) {
            finished.accept(startPs);
            return;
        }
        rank.start(
                startPs,
                () -> IntStream.range(0, unmet.length)
                        .filter(each -> unmet[each] == 0)
                        .forEach(each -> submit(each, startPs)));
    }

    private void submit(int operation, long readyPs) {
        if (!hasSeveralCpus) {
            rank.submit(() -> begin(operation));
            return;
        }
        rank.core().host().node().at(Math.max(readyPs, coreOf(operation).nowPs()), () -> {
            if (operations.action(operation) == Schedule.Action.COMPUTE) {
                begin(operation);
            } else {
                rank.submit(() -> begin(operation));
            }
        });
    }

    private Core coreOf(int operation) {
        return hasSeveralCpus
                ? cores.computeIfAbsent(
                        operations.cpu(operation), unused -> rank.core().host().addCore())
                : rank.core();
    }

    private void begin(int operation) {
        release(operation, true, coreOf(operation).nowPs());
        long amount = operations.amount(operation);
        Payloads payloads = rank.world().payloads();
        Runnable done = () -> end(operation, rank.core().nowPs());
        switch (operations.action(operation)) {
            case SEND ->
                rank.send(
                        operations.peer(operation),
                        operations.tag(operation),
                        operations.nic(operation),
                        payloads.source(sendArea.slice(0, amount), payloads.stamp(rank.number(), operation)),
                        done);
            case RECEIVE ->
                rank.receive(
                        operations.peer(operation),
                        operations.tag(operation),
                        payloads.sink(receiveArea.slice(0, amount), 0),
                        done);
            case COMPUTE -> compute(operation, amount);
        }
    }

    private void compute(int operation, long durationPs) {
        long endPs = rank.compute(coreOf(operation), durationPs);
        rank.core().host().node().at(endPs, () -> end(operation, endPs));
    }

    private void end(int operation, long endPs) {
        unmet[operation] = ENDED;
        lastEndPs = Math.max(lastEndPs, endPs);
        release(operation, false, endPs);
        if (--left == 0) {
            finished.accept(lastEndPs);
        }
    }

    private void release(int operation, boolean atStart, long timePs) {
        for (int index = 0; index < operations.dependents(operation); index++) {
            int dependent = operations.dependent(operation, index);
            if (operations.needsOnlyStart(operation, index) == atStart && --unmet[dependent] == 0) {
                submit(dependent, timePs);
            }
        }
    }

    String waiting() {
        int operation = IntStream.range(0, unmet.length)
                .filter(each -> unmet[each] == 0)
                .findFirst()
                .orElseThrow();
        int peer = operations.peer(operation);
        String what = operations.action(operation) == Schedule.Action.SEND
                ? "rank " + peer + " to receive its message"
                : "a message from " + (peer == Schedule.ANY ? "any rank" : "rank " + peer);
        int tag = operations.tag(operation);
        return "rank %d waits at line %d for %s with %s"
                .formatted(
                        rank.number(),
                        operations.line(operation),
                        what,
                        tag == Schedule.ANY ? "any tag" : "tag " + tag);
    }
}

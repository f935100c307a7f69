package io.fabricbench.emulator.workload;

import io.fabricbench.emulator.run.Traffic;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongFunction;

/** A workload with a point for each message size. */
public record Benchmark(
        Layout layout,
        List<Long> sizes,
        boolean isPingPong,
        LongFunction<Traffic> trafficAt,
        BiFunction<Long, Stage, Trial> trialAt)
        implements Workload {
    @Override
    public int points() {
        return sizes.size();
    }

    @Override
    public Traffic traffic(int point) {
        return trafficAt.apply(sizes.get(point));
    }

    @Override
    public Trial prepare(int point, Stage stage) {
        return trialAt.apply(sizes.get(point), stage);
    }
}

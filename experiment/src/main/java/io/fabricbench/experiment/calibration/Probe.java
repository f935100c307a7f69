package io.fabricbench.experiment.calibration;

import io.fabricbench.emulator.run.Watcher;
import io.fabricbench.experiment.curve.Counterpart;
import io.fabricbench.experiment.curve.Curve;
import io.fabricbench.experiment.curve.Testbed;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows of one curve that a fit tries to meet, and the fewer, smaller emulations that stand in for them while it
 * searches. The report emulates every row as it is.
 */
final class Probe {
    /** Messages up to this size take the same time. */
    private static final long TINY_BYTES = 8;

    /** Sizes closer together than this tell little more than one of them. */
    private static final double LEAST_STEP = 1.9;

    /** A ping-pong is emulated up to this many times the plateau's size. Longer messages add only time on the wire. */
    private static final long PING_PONG_REACH = 4;

    private final Curve rows;
    private final Curve emulated;
    private final int[] standIns;
    private final List<String> quicker;

    /** @param plateauBytes the size whose bandwidth stands for that of all larger ones in a stream */
    Probe(Curve curve, long plateauBytes) {
        Counterpart benchmark = Evidence.benchmark(curve);
        List<Curve.Sample> outliers = Outliers.in(curve);
        // Many pairs are dear to emulate, and tell only the message rate that one pair cannot reach.
        long streamed = benchmark.ranks() > 2 ? TINY_BYTES : Long.MAX_VALUE;
        long largest = benchmark.isStream() ? plateauBytes : PING_PONG_REACH * plateauBytes;
        long longest = benchmark.isStream() ? streamed : largest;
        rows = thinned(curve.where(row -> !outliers.contains(row) && row.sizeBytes() <= longest));
        List<Long> sizes = rows.samples().stream()
                .map(row -> Math.max(TINY_BYTES, Math.min(largest, row.sizeBytes())))
                .toList();
        List<Long> distinct = sizes.stream().distinct().toList();
        emulated = curve.with(
                distinct.stream().map(size -> new Curve.Sample(size, 1)).toList());
        standIns = sizes.stream().mapToInt(distinct::indexOf).toArray();
        quicker = benchmark.isStream() ? List.of() : List.of("workload.iterations=1");
    }

    private static Curve thinned(Curve curve) {
        List<Curve.Sample> kept = new ArrayList<>();
        for (Curve.Sample row : curve.samples()) {
            if (kept.isEmpty()
                    || row.sizeBytes() >= LEAST_STEP * kept.get(kept.size() - 1).sizeBytes()) {
                kept.add(row);
            }
        }
        return curve.with(kept);
    }

    int size() {
        return standIns.length;
    }

    /** For each row, the logarithm of the model's figure over the measured one. */
    double[] errors(Testbed testbed, Watcher watcher) {
        if (size() == 0) {
            return new double[0];
        }
        double[] model = (quicker.isEmpty() ? testbed : testbed.with(quicker)).emulate(emulated, watcher);
        return IntStream.range(0, size())
                .mapToDouble(index -> {
                    Curve.Sample row = rows.samples().get(index);
                    double share = rows.isBandwidth() ? Math.min(1, (double) row.sizeBytes() / TINY_BYTES) : 1;
                    return StrictMath.log(model[standIns[index]] * share / row.value());
                })
                .toArray();
    }
}

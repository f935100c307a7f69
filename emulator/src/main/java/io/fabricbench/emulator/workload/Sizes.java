package io.fabricbench.emulator.workload;

import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.emulator.parameter.Unit;
import java.util.List;
import java.util.stream.LongStream;

/** The message sizes of a benchmark, which has a point for each. */
public final class Sizes {
    public static final Shape.Whole SIZE = new Shape.Whole(Unit.BYTES, 0, 1L << 34);

    /** From 1 B to 4 MiB unless given, as in OSU. */
    public static final Parameter<List<Long>> POINT_TO_POINT = doubling("Message sizes", 1, 4 << 20);

    private Sizes() {}

    public static Parameter<List<Long>> doubling(String meaning, long first, long last) {
        return Parameter.of("sizes", meaning, new Shape.Sizes(SIZE))
                .orElse(LongStream.iterate(first, size -> size <= last, size -> 2 * size)
                        .boxed()
                        .toList());
    }
}

package io.fabricbench.emulator.dsm.parallel;

import java.util.function.IntUnaryOperator;

/** Shares some things among nodes in consecutive blocks, whose sizes differ by one at most. */
public final class Blocks {
    private Blocks() {}

    /** Gives the node of each thing. */
    public static IntUnaryOperator owners(int things, int nodes) {
        return index -> (int) ((long) index * nodes / things);
    }
}

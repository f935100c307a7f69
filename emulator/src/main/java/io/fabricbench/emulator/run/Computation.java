package io.fabricbench.emulator.run;

/** Roughly what a workload takes besides its traffic, when it really computes. */
public record Computation(double events, double memoryBytes) {
    public static final Computation NONE = new Computation(0, 0);
}

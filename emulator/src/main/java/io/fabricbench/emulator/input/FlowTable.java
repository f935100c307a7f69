package io.fabricbench.emulator.input;

import java.util.List;

/** The flows of a file, between nodes numbered from 0 to {@code nodes - 1}. No flow ends where it starts. */
public record FlowTable(int nodes, List<Flow> flows) {
    /** One transfer. */
    public record Flow(int from, int to, long sizeBytes, long startPs) {}
}

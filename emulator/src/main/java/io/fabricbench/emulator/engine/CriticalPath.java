package io.fabricbench.emulator.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Explains a latency. Nodes report each step that takes time, and a step that waited for another starts in the very
 * picosecond in which that one ends. So the chain that decided an end time can be walked backwards, with no help from
 * the protocols, and its parts add up exactly. Only runs on one thread keep one.
 */
public final class CriticalPath {
    private final LongArrayList starts = new LongArrayList();
    private final LongArrayList ends = new LongArrayList();
    private final IntArrayList startNodes = new IntArrayList();
    private final IntArrayList endNodes = new IntArrayList();
    private final List<Part> parts = new ArrayList<>();
    private final Map<Part, Long> totals = new EnumMap<>(Part.class);
    private long settledPs = Time.NEVER;

    /** Starts explaining at the given time. */
    public void begin(long timePs) {
        settledPs = timePs;
    }

    /** Picoseconds in each part, between the beginning and the last {@link #settle}. */
    public Map<Part, Long> totals() {
        return totals;
    }

    void record(Part part, int startNode, long startPs, int endNode, long endPs) {
        if (endPs > settledPs) {
            parts.add(part);
            startNodes.add(startNode);
            starts.add(startPs);
            endNodes.add(endNode);
            ends.add(endPs);
        }
    }

    /** Accounts for the time since the last call, given a moment on the path such as the end of a round trip. */
    public void settle(Node node, long timePs) {
        int[] byEnd = IntStream.range(0, ends.size()).toArray();
        IntArrays.mergeSort(byEnd, (a, b) -> Long.compare(ends.getLong(a), ends.getLong(b)));
        int at = node.id();
        long reachedPs = timePs;
        for (int position = byEnd.length - 1; position >= 0 && reachedPs > settledPs; position--) {
            int step = byEnd[position];
            long endPs = ends.getLong(step);
            if (endNodes.getInt(step) == at && endPs <= reachedPs) {
                add(Part.WAITING, reachedPs - endPs);
                reachedPs = Math.max(starts.getLong(step), settledPs);
                add(parts.get(step), endPs - reachedPs);
                at = startNodes.getInt(step);
            }
        }
        add(Part.WAITING, reachedPs - settledPs);
        settledPs = timePs;
        dropSettledSteps();
    }

    private void add(Part part, long picoseconds) {
        if (picoseconds > 0) {
            totals.merge(part, picoseconds, Long::sum);
        }
    }

    private void dropSettledSteps() {
        int steps = ends.size();
        for (int step = 0; step < steps; step++) {
            record(
                    parts.get(step),
                    startNodes.getInt(step),
                    starts.getLong(step),
                    endNodes.getInt(step),
                    ends.getLong(step));
        }
        for (List<?> column : List.of(parts, startNodes, starts, endNodes, ends)) {
            column.subList(0, steps).clear();
        }
    }
}

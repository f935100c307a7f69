package io.fabricbench.emulator.dsm.lazy;

import io.fabricbench.emulator.dsm.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The runs of elements in which a page differs from its twin. Their new values are in the writer's memory. */
public record Diff(int page, List<Span> runs) {
    /** Compares whole elements, so that an element never ends up with bytes of two values. */
    static Diff between(int page, byte[] twin, byte[] frame) {
        int elements = frame.length / Long.BYTES;
        List<Span> runs = new ArrayList<>();
        for (int element = 0, first = 0; element <= elements; element++) {
            int at = element * Long.BYTES;
            if (element == elements || Arrays.equals(twin, at, at + Long.BYTES, frame, at, at + Long.BYTES)) {
                if (element > first) {
                    runs.add(new Span(page * elements + first, element - first));
                }
                first = element + 1;
            }
        }
        return new Diff(page, runs);
    }

    public int sizeBytes() {
        return runs.stream().mapToInt(Span::count).sum() * Long.BYTES;
    }
}

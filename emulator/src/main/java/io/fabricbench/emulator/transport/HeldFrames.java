package io.fabricbench.emulator.transport;

import io.fabricbench.emulator.adapter.Frame;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Frames that came early, kept by their full sequence numbers until their turn. */
public final class HeldFrames {
    private final PriorityQueue<Frame> frames =
            new PriorityQueue<>(2, Comparator.comparingLong(frame -> frame.sequence));

    public void hold(Frame frame) {
        frames.add(frame);
    }

    /** Takes the earliest frame, if its sequence number is below the given one. */
    public @Nullable Frame takeBelow(long sequence) {
        Frame first = frames.peek();
        return first != null && first.sequence < sequence ? frames.remove() : null;
    }
}

package io.fabricbench.emulator.adapter;

import org.jspecify.annotations.Nullable;

/** Frames that wait for the wire, oldest first. */
final class FrameQueue {
    private @Nullable Frame head;
    private @Nullable Frame tail;
    private long bytes;

    @Nullable
    Frame peek() {
        return head;
    }

    long bytes() {
        return bytes;
    }

    void add(Frame frame) {
        if (tail == null) {
            head = frame;
        } else {
            tail.behind = frame;
        }
        tail = frame;
        bytes += frame.wireBytes();
    }

    void removeFirst(Frame first) {
        head = first.behind;
        first.behind = null;
        if (head == null) {
            tail = null;
        }
        bytes -= first.wireBytes();
    }
}

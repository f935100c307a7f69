package io.fabricbench.emulator.adapter;

import org.jspecify.annotations.Nullable;

/** Something with frames to send, such as a connection. An adapter asks its active senders in turn, a frame at a time. */
public abstract class Sender {
    boolean active;

    /** The next frame, or null to rest until {@linkplain Transmitter#activate activated} again. */
    protected abstract @Nullable Frame nextFrame();
}

package io.fabricbench.emulator.adapter;

import io.fabricbench.emulator.fabric.FabricPacket;
import io.fabricbench.emulator.host.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * A packet with its payload, as an adapter handles it. Each transport adds its own header fields in subclasses.
 *
 * <p>Frames are pooled, so whoever sends one must set every field of its header.
 */
public abstract class Frame extends FabricPacket {
    private static final byte[] NO_BYTES = {};

    /** All the payload in this frame, which includes any header that software put in front of its data. */
    public int payloadBytes;

    /** The part of the payload that comes from the message's buffer. */
    public int dataBytes;

    /** The real bytes, which only a buffer with content has. They never affect timing. */
    byte[] data = NO_BYTES;

    boolean hasData;
    boolean corrupted;
    long readyPs;

    @Nullable
    Frame behind;

    /** Copies {@link #dataBytes} bytes from a buffer, if the buffer has content. This takes no emulated time. */
    public final void fill(Buffer from, long position) {
        if (dataBytes > 0 && from.content() != null) {
            if (data.length < dataBytes) {
                data = new byte[dataBytes];
            }
            from.read(position, data, 0, dataBytes);
            hasData = true;
        }
    }

    /** Copies the frame's bytes, if it has any, into a buffer. This takes no emulated time. */
    public final void copyTo(Buffer to, long at) {
        if (hasData) {
            to.write(at, data, 0, dataBytes);
        }
    }

    /** Adds each byte of another frame's data to this one's. */
    protected final void addPayloadOf(Frame other) {
        for (int index = 0; hasData && other.hasData && index < dataBytes; index++) {
            data[index] += other.data[index];
        }
    }

    /** Gives another frame the same payload. */
    protected final void copyPayloadTo(Frame copy) {
        copy.payloadBytes = payloadBytes;
        copy.dataBytes = dataBytes;
        copy.corrupted = corrupted;
        copy.hasData = hasData;
        if (hasData) {
            copy.data = copy.data.length < dataBytes ? new byte[dataBytes] : copy.data;
            System.arraycopy(data, 0, copy.data, 0, dataBytes);
        }
    }

    @Override
    protected final void corrupt(long randomBits) {
        corrupted = true;
        if (hasData) {
            data[Math.floorMod(randomBits, dataBytes)] ^= 1;
        }
    }
}

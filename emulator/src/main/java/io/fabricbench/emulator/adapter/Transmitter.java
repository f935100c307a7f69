package io.fabricbench.emulator.adapter;

import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.engine.Timer;
import io.fabricbench.emulator.fabric.HostPort;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An adapter's sending side. While its buffer has room it takes frames from its senders in turn, so reading payload
 * from memory overlaps sending. Within a traffic class, control frames such as acknowledgements go first.
 */
public final class Transmitter {
    private final EventNode node;
    private final HostPort port;
    private final long bufferBytes;
    private final long latencyPs;
    private final Timer timer;

    /** The default class's buffer. */
    private final SendBuffer first = new SendBuffer();

    /** Null if there is only one class. */
    private final @Nullable ClassScheduler classes;

    private final Function<SendBuffer, @Nullable Frame> fetch = this::fetch;

    Transmitter(EventNode node, HostPort port, AdapterSpec spec) {
        this.node = node;
        this.port = port;
        this.bufferBytes = Math.max(1, spec.sendBufferBytes());
        this.latencyPs = spec.latencyPs();
        this.timer = Timer.forFlowControl(node, this::pump);
        this.classes = port.classes().count() == 1 ? null : new ClassScheduler(port.classes(), first, bufferBytes);
    }

    /** Adds a sender that may have something to send. Do not call this from {@link Sender#nextFrame}. */
    public void activate(Sender sender) {
        if (sender.nextActive == null) {
            buffer(sender.trafficClass).add(sender);
            pump();
        }
    }

    /** Sends a frame that needs nothing from host memory, once the given time has come. */
    public void sendControl(Frame frame, long readyPs) {
        frame.readyPs = node.spent(Part.ADAPTER, readyPs, readyPs + latencyPs);
        frame.asControl();
        buffer(frame.trafficClass()).control.add(frame);
        pump();
    }

    /** The number of the frame that a sender is about to return, for {@link #hasLeft}. */
    public long nextFrameNumber(Sender sender) {
        return buffer(sender.trafficClass).taken + 1;
    }

    public boolean hasLeft(Sender sender, long frameNumber) {
        return frameNumber <= buffer(sender.trafficClass).sent;
    }

    void mayTransmitAt(long timePs) {
        timer.setBy(timePs);
    }

    private SendBuffer buffer(int trafficClass) {
        return classes == null ? first : classes.buffers[trafficClass];
    }

    private void pump() {
        long nowPs = node.nowPs();
        if (classes != null) {
            timer.set(classes.pump(port, nowPs, fetch));
            return;
        }
        while (true) {
            while (first.wantsFrame(bufferBytes)) {
                fetch(first);
            }
            long startPs = first.startPs(port, nowPs);
            if (startPs != nowPs) {
                timer.set(startPs);
                return;
            }
            first.transmit(port, nowPs);
        }
    }

    private @Nullable Frame fetch(SendBuffer buffer) {
        Frame frame = buffer.takeFrame();
        if (frame != null) {
            frame.readyPs = node.spent(Part.ADAPTER, frame.readyPs, frame.readyPs + latencyPs);
        }
        return frame;
    }
}

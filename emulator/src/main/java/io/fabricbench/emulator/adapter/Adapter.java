package io.fabricbench.emulator.adapter;

import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.PacketPool;
import io.fabricbench.emulator.fabric.FabricPacket;
import io.fabricbench.emulator.fabric.HostPort;
import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.host.Bus;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A network adapter. A transport builds and reads frames, and calls the adapter to book the time that each step takes.
 */
public final class Adapter extends AdapterPipeline implements HostPort.Listener {

    /** The transport's side. */
    public interface Receiver {
        /** Handles an intact frame. Returns true if it keeps the frame, which it must then {@link #recycle} itself. */
        boolean receive(Adapter adapter, Frame frame);
    }

    private final EventNode node;

    private final HostPort port;
    private final Transmitter transmitter;

    private @Nullable Receiver receiver;

    private boolean wroteFrame;

    public Adapter(EventNode node, int rail, AdapterSpec spec, Bus bus, HostPort port) {
        super(node, rail, spec, bus);
        this.node = node;
        this.port = port;
        this.transmitter = new Transmitter(node, port, spec);
        port.listen(this);
    }

    public void deliverTo(Receiver transport) {
        receiver = transport;
    }

    public HostPort port() {
        return port;
    }

    public Transmitter transmitter() {
        return transmitter;
    }

    /** A frame from the pool, with no payload and ready to send now. The caller sets its header. */
    public <F extends Frame> F newFrame(PacketPool.Type<F> type) {
        F typed = node.pool().take(type);
        Frame frame = typed;
        frame.readyPs = node.nowPs();
        frame.payloadBytes = 0;
        frame.dataBytes = 0;
        frame.hasData = false;
        frame.corrupted = false;
        return typed;
    }

    public void recycle(Frame frame) {
        node.pool().give(frame);
    }

    /** Loads a frame's data from a buffer: by DMA, unless the data came inline in the descriptor. */
    public void load(Frame frame, Buffer from, long offset, boolean inline) {
        frame.fill(from, offset);
        frame.readyPs = fetchPayload(frame.readyPs, from, offset, frame.dataBytes, frame.payloadBytes, inline);
    }

    /** Starts the DMA of a frame that a CPU has already {@linkplain Frame#fill filled} and put in a ring. */
    public void fetch(Frame frame, Buffer ring, boolean inline) {
        frame.readyPs = node.nowPs();
        load(frame, ring, 0, inline);
    }

    /** Writes a frame's payload to host memory by DMA. */
    public void store(Frame frame, Buffer to, long offset) {
        frame.copyTo(to, offset);
        if (frame.payloadBytes > 0) {
            storePayload(to, offset, frame.dataBytes, frame.payloadBytes);
            wroteFrame = true;
        }
    }

    @Override
    public void arrived(FabricPacket packet) {
        Frame frame = (Frame) packet;
        int wireBytes = frame.wireBytes();
        int trafficClass = frame.trafficClass();
        wroteFrame = false;
        if (frame.corrupted) {
            node.count(Counter.PACKETS_DROPPED, 1);
            recycle(frame);
        } else if (!Objects.requireNonNull(receiver).receive(this, frame)) {
            recycle(frame);
        }
        port.release(trafficClass, wireBytes, wroteFrame ? drainedPs() : handledPs());
    }

    @Override
    public void mayTransmitAt(long timePs) {
        transmitter.mayTransmitAt(timePs);
    }
}

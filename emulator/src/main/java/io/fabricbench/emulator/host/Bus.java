package io.fabricbench.emulator.host;

import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.engine.Resource;
import io.fabricbench.emulator.engine.Time;

/** The bus between a host and an adapter. Each call books a transfer that can start at some time, and returns its end. */
public final class Bus {
    private final EventNode node;
    private final BusSpec spec;
    private final Resource toAdapter;
    private final Resource toHost;
    private final boolean free;

    public Bus(EventNode node, BusSpec spec) {
        this.node = node;
        this.spec = spec;
        this.toAdapter = node.addResource(Part.BUS);
        this.toHost = spec.duplex() ? node.addResource(Part.BUS) : toAdapter;
        this.free = spec.psPerByte() == 0 && spec.latencyPs() == 0;
    }

    public BusSpec spec() {
        return spec;
    }

    /** A CPU writes to the adapter, as for a doorbell. That slips in between the transactions of a long transfer. */
    public long push(long readyPs, long bytes) {
        return free ? readyPs : flight(toAdapter.useUrgently(readyPs, durationPs(bytes, 1)));
    }

    /** The adapter reads host memory that lies in some pieces. */
    public long read(long readyPs, long bytes, int pieces) {
        return free ? readyPs : flight(toAdapter.use(request(readyPs, bytes, pieces), durationPs(bytes, pieces)));
    }

    /** As {@link #read}, for a descriptor or a context, which does not wait behind payload. */
    public long readUrgently(long readyPs, long bytes) {
        return free ? readyPs : flight(toAdapter.useUrgently(request(readyPs, bytes, 1), durationPs(bytes, 1)));
    }

    /** The adapter writes host memory. The data has left the adapter at the end, and is seen a {@link #flight} later. */
    public long write(long readyPs, long bytes, int pieces) {
        return free ? readyPs : toHost.use(readyPs, durationPs(bytes, pieces));
    }

    public long flight(long leftPs) {
        return node.spent(Part.BUS, leftPs, leftPs + spec.latencyPs());
    }

    private long request(long readyPs, long bytes, int pieces) {
        long requests = transactions(bytes, pieces, spec.maxReadBytes());
        return flight(toHost.useUrgently(readyPs, Time.transferPs(requests * spec.overheadBytes(), spec.psPerByte())));
    }

    private long durationPs(long bytes, int pieces) {
        return Time.transferPs(
                bytes + transactions(bytes, pieces, spec.maxPayloadBytes()) * spec.overheadBytes(), spec.psPerByte());
    }

    /** Pieces are taken to be of one size. */
    private static long transactions(long bytes, int pieces, int mostBytes) {
        long perRound = (long) pieces * mostBytes;
        return pieces * ((bytes + perRound - 1) / perRound);
    }
}

package io.fabricbench.emulator.transport.connectionless;

import io.fabricbench.emulator.engine.Counter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * The data of one RDMA write or read: which of its packets are still to be moved, and the leases that move them. It has
 * one lease, on the rail that was asked for, or if that is dead one on each of the others.
 */
final class RdmaMessage {
    /** Some consecutive packets of the message. */
    record Span(int first, int packets, boolean resent) {}

    final Operation operation;
    private final Peer peer;
    private final Runnable onMoved;
    private final ArrayDeque<Span> missing = new ArrayDeque<>(2);
    private final List<Lease> leases = new ArrayList<>(1);
    private int unplaced;

    RdmaMessage(Peer peer, Operation operation, Runnable onMoved) {
        this.peer = peer;
        this.operation = operation;
        this.onMoved = onMoved;
        this.unplaced =
                peer.software.tuning.spec().packets(operation.request.local().sizeBytes());
        missing.add(new Span(0, unplaced, false));
    }

    void start() {
        int asked = operation.request.rail() % peer.paths.rails();
        if (peer.paths.isUsable(asked)) {
            lease(asked);
        } else {
            spread();
        }
    }

    private void spread() {
        for (int rail = 0; rail < peer.paths.rails(); rail++) {
            int candidate = rail;
            if (peer.paths.isUsable(rail) && leases.stream().noneMatch(lease -> lease.rail() == candidate)) {
                lease(rail);
            }
        }
    }

    private void lease(int rail) {
        Lease lease = new Lease(peer, this, peer.rdmaPath(rail));
        leases.add(lease);
        lease.borrow();
    }

    boolean hasMissing() {
        return !missing.isEmpty();
    }

    /** Takes the packets for one transfer. */
    Span take(int mostPackets) {
        Span span = missing.removeFirst();
        if (span.packets() <= mostPackets) {
            return span;
        }
        missing.addFirst(new Span(span.first() + mostPackets, span.packets() - mostPackets, span.resent()));
        return new Span(span.first(), mostPackets, span.resent());
    }

    void putBack(Span span) {
        missing.addFirst(new Span(span.first(), span.packets(), true));
    }

    /** A lease's rail has died. Its packets go to the others. */
    void failOver(Lease dead) {
        leases.remove(dead);
        dead.end();
        spread();
        List.copyOf(leases).forEach(Lease::wake);
    }

    /** Once all is placed, every context goes back before anyone hears of it: that is what shuts out late packets. */
    void placed(Span span) {
        peer.software.node.count(Counter.PACKETS_DELIVERED, span.packets());
        unplaced -= span.packets();
        if (unplaced == 0) {
            leases.forEach(Lease::end);
            onMoved.run();
        }
    }
}

package io.fabricbench.emulator.transport.connectionless;

import io.fabricbench.emulator.adapter.Frame;
import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.Timer;
import io.fabricbench.emulator.transport.congestion.CongestionControl;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * A process's transfers to and from one peer on one rail. It decides when the next may start, as congestion control
 * allows, and how large it is: a lost transfer halves the size, so that loss cannot starve a message.
 */
final class RdmaPath {
    final Rail rail;
    private final EventNode node;
    private final CongestionControl congestion;
    private final Timer pause;
    private final int mostPackets;
    private final ArrayDeque<Lease> ready = new ArrayDeque<>(2);

    /** By context: the peer's for writes, and this host's for reads. */
    private final Int2ObjectOpenHashMap<Attempt> attempts = new Int2ObjectOpenHashMap<>(2);

    private int packets;
    private long packetsInFlight;

    RdmaPath(Peer peer, Rail rail) {
        this.rail = rail;
        this.node = peer.software.node;
        this.congestion = peer.software.controls.apply(rail.adapter.port().bitsPerSecond());
        this.pause = new Timer(node, this::pump);
        this.mostPackets = peer.software.tuning.transferPackets();
        this.packets = mostPackets;
    }

    /** A lease has something to move, and a context to move it with. */
    void offer(Lease lease) {
        if (!ready.contains(lease)) {
            ready.addLast(lease);
        }
        pump();
    }

    /** A window does not count the last transfer, or one that is smaller than a transfer would mean stop-and-wait. */
    void pump() {
        while (!ready.isEmpty() && congestion.admits((packetsInFlight - packets) * rail.spec.mtu())) {
            if (!ready.getFirst().hasWork()) {
                ready.removeFirst();
            } else if (congestion.notBeforePs() > node.nowPs()) {
                pause.set(congestion.notBeforePs());
                return;
            } else {
                Attempt attempt = ready.getFirst().issue(packets);
                attempts.put(keyOf(attempt.loan.context(), attempt.reads), attempt);
                packetsInFlight += attempt.span.packets();
                congestion.sent(bytesOf(attempt), node.nowPs());
            }
        }
    }

    /** Whether an adapter's notice is about a transfer that has not been given up. */
    boolean awaits(Frame notice) {
        return attemptOf(notice) != null;
    }

    void onPlaced(Frame notice) {
        Attempt attempt = attemptOf(notice);
        if (attempt == null) {
            return;
        }
        packets = Math.min(mostPackets, packets + 1);
        congestion.acknowledged(bytesOf(attempt), notice.echoesMark);
        if (notice.echoesMark && congestion.answersMark(node.nowPs())) {
            congestion.notified(node.nowPs());
        }
        attempt.lease.onPlaced(attempt);
        pump();
    }

    void lost(Attempt attempt) {
        packets = Math.min(packets, (attempt.span.packets() + 1) / 2);
        congestion.lost(node.nowPs());
    }

    void forget(Attempt attempt) {
        attempts.remove(keyOf(attempt.loan.context(), attempt.reads));
        packetsInFlight -= attempt.span.packets();
    }

    private @Nullable Attempt attemptOf(Frame notice) {
        Attempt attempt = attempts.get(keyOf(notice.ticket, notice.key == Rail.ABOUT_A_READ));
        return attempt != null && attempt.id == notice.sequence ? attempt : null;
    }

    private static int keyOf(int context, boolean reads) {
        return reads ? ~context : context;
    }

    private int bytesOf(Attempt attempt) {
        return attempt.span.packets() * rail.spec.mtu();
    }
}

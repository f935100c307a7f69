package io.fabricbench.emulator.engine;

import org.jspecify.annotations.Nullable;

/** The only way from one node to another. Everything sent over it takes at least its delay. */
public class Wire {
    private final Inbox inbox;
    private final @Nullable Outbox outbox;
    private final int farPort;
    private final int farNode;
    private final long delayPs;

    protected Wire(Node from, Node to, int farPort, long delayPs) {
        this.inbox = to.inbox;
        this.outbox = from.partition.outboxTo(to.partition);
        this.farPort = farPort;
        this.farNode = to.id();
        this.delayPs = delayPs;
        from.partition.allowFor(delayPs);
    }

    public final int farNode() {
        return farNode;
    }

    public final long delayPs() {
        return delayPs;
    }

    /** Sends a message that leaves at the given time: now or later, and later than the message before it. */
    protected final void send(Message message, long leavesPs) {
        message.duePs = leavesPs + delayPs;
        message.port = farPort;
        if (outbox == null) {
            inbox.add(message);
        } else {
            outbox.add(inbox, message);
        }
    }

    /** Sends a signal, leaving now or later, to a sink that belongs to the far node. */
    public final void signal(SignalSink sink, long leavesPs, int code) {
        if (outbox == null) {
            sink.signal(leavesPs + delayPs, code);
        } else {
            outbox.add(sink, leavesPs + delayPs, code);
        }
    }
}

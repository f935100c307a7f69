package io.fabricbench.emulator.mpi.scheme;

import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.host.Payloads;
import java.util.Optional;
import java.util.stream.Stream;

/** One rank's large messages of derived datatypes, to and from other hosts. */
public final class Schemes {
    private final Port port;
    private final Legs sends;
    private final Legs receives;
    private final SendingSide sender;
    private final ReceivingSide receiver;

    public Schemes(Port port, SchemeSpec spec, Payloads payloads, long matchPs) {
        Backlog backlog = new Backlog(port, spec.queueDepth());
        this.port = port;
        this.sends = new Legs(port.endpoint(), payloads);
        this.receives = new Legs(port.endpoint(), payloads);
        this.sender = new SendingSide(port, spec, sends, backlog);
        this.receiver = new ReceivingSide(port, spec, receives, backlog, new Forecast(port.endpoint(), spec, matchPs));
    }

    /** Begins a send. The offer is for the caller to carry to the receive that it matches. */
    public Signal.Offer offer(int peer, Buffer from, Runnable done) {
        return sender.offer(peer, from, done);
    }

    /** Begins a receive, into a buffer of the message's size. */
    public void accept(Signal.Offer offer, Buffer into, Runnable done) {
        receiver.accept(offer, into, sends.count(), done);
    }

    public void handle(Signal signal) {
        if (signal instanceof Signal.Placed placed) {
            receiver.onPlaced(placed);
        } else if (signal instanceof Signal.Packed packed) {
            receiver.onPacked(packed);
        } else if (signal instanceof Signal.Accept accept) {
            sender.onAccept(accept);
        } else if (signal instanceof Signal.Taken taken) {
            sender.onTaken(taken);
        } else if (signal instanceof Signal.LayoutWanted wanted) {
            port.tell(wanted.receiver(), new Signal.Layout(port.rank(), wanted.from()));
        } else if (signal instanceof Signal.Layout layout) {
            receiver.onLayout(layout);
        }
    }

    /** The scheme of the last message that it received. */
    public Optional<Scheme> lastScheme() {
        return Optional.ofNullable(receiver.lastScheme());
    }

    /** What is still under way. */
    public Stream<String> waiting() {
        return Stream.concat(sends.all(), receives.all())
                .map(leg -> "rank " + leg.peer + " to go on with a datatype of " + leg.user.sizeBytes() + " bytes");
    }
}

package io.fabricbench.emulator.mpi;

import io.fabricbench.emulator.host.Payloads;
import io.fabricbench.emulator.mpi.scheme.Signal;

/** What one rank tells another. It travels by value with a message, so it is immutable. */
sealed interface Envelope {
    /** The start of a message, which is matched with a receive. */
    sealed interface Opening extends Envelope {
        int source();

        int tag();

        long sizeBytes();

        Payloads.Seal seal();
    }

    /** A message that comes with its payload, or with the first segment of that. */
    record Eager(int source, int tag, long sizeBytes, Payloads.Seal seal, int sendId) implements Opening {}

    /** A later segment. */
    record Segment(int source, int sendId, long offset) implements Envelope {}

    /** A larger message is ready. Its payload can be read under {@code key}, if that is not 0. */
    record Ready(int source, int tag, long sizeBytes, Payloads.Seal seal, int sendId, int key, int rail)
            implements Opening {}

    /** Its receive is posted. Unless {@code key} is 0, some of the payload can be written under that. */
    record Clear(int sendId, int receiveId, int key, long offset, long sizeBytes) implements Envelope {}

    /** Part of its payload: with this envelope, or written ahead of it. */
    record Portion(int receiveId, long offset, long sizeBytes) implements Envelope {}

    /** The receiver has taken the payload. */
    record Taken(int sendId) implements Envelope {}

    /** A larger message of a derived datatype is ready. */
    record Offered(int source, int tag, long sizeBytes, Payloads.Seal seal, Signal.Offer offer) implements Opening {}

    /** A later step of such a message. */
    record Signalled(Signal signal) implements Envelope {}
}

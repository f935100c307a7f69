package io.fabricbench.emulator.mpi;

import io.fabricbench.emulator.mpi.scheme.SchemeSpec;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import java.util.List;
import java.util.Locale;

/** The values under {@code system.mpi}, but for the collectives. */
public record MpiSpec(
        long eagerLimitBytes,
        Bulk bulk,
        long fragmentBytes,
        long stripeBytes,
        int headerBytes,
        long sendPs,
        long receivePs,
        long matchPs,
        long searchPs,
        long receiveBuffers,
        SchemeSpec datatypes) {

    /** How a message above the eager limit travels once it is matched. */
    public enum Bulk {
        WRITE,
        READ,
        FIFO
    }

    private static final Parameter<Long> EAGER_LIMIT = Parameter.size(
                    "eager_limit",
                    "The largest message that is copied and sent without waiting for its receive",
                    0,
                    Parameter.MAX_BYTES)
            .orElse(16_384L);
    private static final Parameter<String> BULK = Parameter.choice(
            "bulk_transfer",
            "How a larger message travels: with no copy, or copied through buffers at both ends",
            "rdma",
            "fifo");
    private static final Parameter<String> RENDEZVOUS = Parameter.choice(
            "rendezvous", "Under `rdma`, whether the sender writes or the receiver reads", "write", "read");
    private static final Parameter<Long> FRAGMENT = Parameter.size(
                    "fragment_size", "Under `fifo`, how much is copied and sent at a time", 64, 1 << 30)
            .orElse(8192L);
    private static final Parameter<Long> STRIPE = Parameter.size(
                    "stripe_size",
                    "The least that is worth a rail of its own when a message is striped",
                    1,
                    Parameter.MAX_BYTES)
            .orElse(16_384L);
    private static final Parameter<Long> HEADER = Parameter.size(
                    "header_bytes", "What MPI adds to a message; a rendezvous message has twice as much", 0, 1024)
            .orElse(0L);
    private static final Parameter<Long> SEND =
            Parameter.cost("send_time", "CPU time in MPI to start a send, or a one-sided operation");
    private static final Parameter<Long> RECEIVE = Parameter.cost("receive_time", "CPU time in MPI to post a receive");
    private static final Parameter<Long> MATCH =
            Parameter.cost("match_time", "CPU time in MPI to handle a message that has arrived");
    private static final Parameter<Long> SEARCH = Parameter.cost(
            "search_time", "CPU time for each queued entry from the same source that a match passes over");
    private static final Parameter<Long> BUFFERS = Parameter.count(
            "receive_buffers",
            "Buffers that a rank keeps posted for eager and control messages; unlimited unless given",
            1,
            1 << 24);

    public static final List<Parameter<?>> PARAMETERS =
            List.of(EAGER_LIMIT, BULK, RENDEZVOUS, FRAGMENT, STRIPE, HEADER, SEND, RECEIVE, MATCH, SEARCH, BUFFERS);

    public static MpiSpec of(Settings mpi) {
        return new MpiSpec(
                mpi.get(EAGER_LIMIT),
                mpi.get(BULK).equals("fifo")
                        ? Bulk.FIFO
                        : Bulk.valueOf(mpi.get(RENDEZVOUS).toUpperCase(Locale.ROOT)),
                mpi.get(FRAGMENT),
                mpi.get(STRIPE),
                mpi.getInt(HEADER),
                mpi.get(SEND),
                mpi.get(RECEIVE),
                mpi.get(MATCH),
                mpi.get(SEARCH),
                mpi.find(BUFFERS).orElse(Long.MAX_VALUE / 2),
                SchemeSpec.of(mpi));
    }
}

package io.fabricbench.emulator.workload;

import io.fabricbench.emulator.run.Metric;
import java.util.List;

/**
 * What a kind of workload does and measures. Code that treats workloads differently asks these, and never guesses from
 * a workload's name.
 *
 * @param figures the results that the benchmark exists to give, with the main one first
 */
public record Traits(Style style, Api api, Ranks ranks, List<Metric> figures) {
    /** How a workload's messages follow each other. */
    public enum Style {
        /** One operation at a time, each waiting for the answer to the one before. */
        PING_PONG,
        /** A ping-pong of atomic operations, which have only one size. */
        ATOMIC_PING_PONG,
        /** Many messages in one direction before the sender waits. */
        STREAM,
        /** The same in both directions at once. */
        BIDIRECTIONAL_STREAM,
        /** One collective operation, called again and again. */
        COLLECTIVE,
        /** Every rank passes messages to a partner or to its neighbours, all at once, again and again. */
        EXCHANGE,
        /** Independent transfers between any hosts. */
        FLOWS,
        /** The same, arriving at random whatever has become of the earlier ones. */
        OPEN_LOOP,
        /** Computing mixed with communication. */
        PROGRAM
    }

    /** The interface that a workload's processes call. */
    public enum Api {
        MPI,
        /** The adapter's own interface, with no library in between. */
        VERBS,
        SHARED_MEMORY,
        NCCL
    }

    /** The numbers of ranks that a workload can run on. */
    public enum Ranks {
        ONE_PAIR("exactly 2 ranks"),
        /** Rank i works with rank i + ranks / 2. */
        PAIRS("an even number of ranks"),
        TWO_OR_MORE("2 ranks or more"),
        ANY("a rank");

        private final String description;

        Ranks(String description) {
            this.description = description;
        }

        public boolean allows(long ranks) {
            return switch (this) {
                case ONE_PAIR -> ranks == 2;
                case PAIRS -> ranks >= 2 && ranks % 2 == 0;
                case TWO_OR_MORE -> ranks >= 2;
                case ANY -> ranks >= 1;
            };
        }

        /** The allowed numbers in words, such as "2 ranks or more". */
        public String description() {
            return description;
        }
    }

    public Traits(Style style, Api api, Ranks ranks, Metric... figures) {
        this(style, api, ranks, List.of(figures));
    }

    public boolean isPingPong() {
        return style == Style.PING_PONG || isAtomic();
    }

    public boolean isAtomic() {
        return style == Style.ATOMIC_PING_PONG;
    }

    /** Whether it sends many messages before it waits, in one direction or in both, and so measures bandwidth. */
    public boolean isStream() {
        return style == Style.STREAM || isBidirectional();
    }

    public boolean isBidirectional() {
        return style == Style.BIDIRECTIONAL_STREAM;
    }

    /** Whether it times an operation in which every rank takes part: a collective, or an exchange. */
    public boolean isCollective() {
        return style == Style.COLLECTIVE || style == Style.EXCHANGE;
    }

    public boolean hasFlows() {
        return style == Style.FLOWS || isOpenLoop();
    }

    public boolean isOpenLoop() {
        return style == Style.OPEN_LOOP;
    }

    public boolean isNccl() {
        return api == Api.NCCL;
    }

    public boolean isVerbs() {
        return api == Api.VERBS;
    }
}

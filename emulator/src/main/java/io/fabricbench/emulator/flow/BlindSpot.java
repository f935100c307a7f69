package io.fabricbench.emulator.flow;

/** Something that a run has met and the flow model follows badly. Each draws a warning. */
enum BlindSpot {
    DCQCN(
            "flows met congestion under dcqcn, whose rate cuts and slow recovery the flow model leaves out, so packets may take twice as long or more"),
    DETOURS_UNDER_A_WINDOW(
            "flows met congestion on a dragonfly with adaptive routing and a congestion window, where the flow model gets the last completion within about 10% but not the times of single flows"),
    DISTANT_CABLES(
            "flows met congestion on a dragonfly with adaptive routing, where the flow model fills global cables more evenly than switches can, so it may be a third too quick"),
    UNEVEN_SPRAYING(
            "flows were sprayed over paths of unequal rates; the flow model holds each to its slowest path, so it may be many times too slow under ultra_ethernet, which avoids such a path, and too quick by half under other transports"),
    DROPS(
            "a queue may outgrow its buffer on a fabric without flow control, and the flow model leaves out drops or trimming, and the time to recover from them"),
    TIMEOUTS(
            "packets would queue for longer than system.transport.timeout, and the flow model leaves out the resends that follow"),
    SHORT_BEHIND_BULK(
            "a host that moves only short messages sent them through queues that bulk traffic had built, where the flow model may give less than half their time"),
    SHORT_FLOWS_IN_QUEUES(
            "many short flows crossed queues that longer flows had built; the flow model knows their wait there only roughly, so their times, and the median, may be off threefold"),
    QUEUES_OF_OTHER_JOBS(
            "one job's messages crossed queues that another job had built; the flow model leaves out most of their wait there, so a job of short steps may take over twice as long"),
    CLASSES_AT_A_RECEIVER(
            "traffic classes met at a receiver whose bus or adapter is slower than its link; the flow model applies priorities and weights there, but packets are stored in the order in which they came"),
    SHORT_AMONG_CLASSES(
            "short messages or acknowledgements queued behind another traffic class, and the flow model applies priorities and weights fully only to messages of more than four packets"),
    SHARED_BUFFER(
            "flows queued in switches with a shared buffer, which the flow model leaves out, so it may spread congestion further than they do"),
    LONG_QUEUES(
            "one flow in a hundred was slowed over fourfold by the others, and at such a load the flow model's times and slowdowns may be off by half, and more for one range of sizes"),
    LOST_PACKETS(
            "links that were in use failed during the run, and the flow model only guesses which senders wait for a timeout"),
    BRIEF_BLOCKING(
            "messages not much larger than a switch's buffer blocked others; the flow model fills buffers at once, so it may be too slow by a quarter or more"),
    TRANSLATION_MISSES(
            "misses in the translation cache take longer than their bytes do on the link, and the flow model charges a long message for only one miss"),
    RELAY_ON_A_HALF_DUPLEX_BUS(
            "a half-duplex bus carried messages of a few packets from one host and to another at once, as in a ring, where the flow model may be up to half too slow");

    private static final String ADVICE = "; check with fidelity packet";

    private final String cause;

    BlindSpot(String cause) {
        this.cause = cause;
    }

    String warning() {
        return cause + ADVICE;
    }
}

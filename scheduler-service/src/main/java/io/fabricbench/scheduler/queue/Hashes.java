package io.fabricbench.scheduler.queue;

import io.fabricbench.protocol.hash.Sha256;

/** The hashes by which results are reused. They are stored, so their formulas never change. */
public final class Hashes {
    private Hashes() {}

    /** A spec holds the resolved run, its seed, and the hashes of its files. */
    public static String ofSpec(String kind, String specJson) {
        return Sha256.of(kind + "\n" + specJson);
    }

    public static String ofOutcome(String specHash, String modelVersion) {
        return Sha256.of(specHash + "\n" + modelVersion);
    }
}

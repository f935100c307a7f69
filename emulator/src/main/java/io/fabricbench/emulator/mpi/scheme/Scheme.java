package io.fabricbench.emulator.mpi.scheme;

import java.util.Locale;

/** The schemes, by which side copies. A side whose message lies in one block has nothing to copy, and never does. */
public enum Scheme {
    /** Pack all, write, unpack all. */
    PACK(true, true),
    /** The same in segments, so that the three overlap. */
    PIPELINED_PACK(true, true),
    /** Gathering writes into the receiver's segments. */
    GATHER_UNPACK(false, true),
    /** The receiver reads packed segments, scattering. */
    PACK_SCATTER(true, false),
    /** A gathering write for each of the receiver's blocks. */
    MULTI_WRITE(false, false),
    /** Gathering sends into scattering receives. */
    SGRS(false, false);

    private final boolean packs;
    private final boolean unpacks;

    Scheme(boolean packs, boolean unpacks) {
        this.packs = packs;
        this.unpacks = unpacks;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean packs(Pattern from) {
        return packs && from.blocks() > 1;
    }

    boolean unpacks(Pattern into) {
        return unpacks && into.blocks() > 1;
    }

    boolean isSegmented() {
        return this != PACK && (packs || unpacks);
    }
}

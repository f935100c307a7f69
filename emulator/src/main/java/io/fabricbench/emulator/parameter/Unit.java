package io.fabricbench.emulator.parameter;

/** The unit in which a whole-number parameter is held once resolved. */
public enum Unit {
    NONE,
    BYTES,
    BITS_PER_SECOND,
    PICOSECONDS
}

package io.fabricbench.emulator.fabric;

/** The chances that a packet is lost, or corrupted, somewhere between its two hosts. */
public record Noise(double loss, double corruption) {
    public static final Noise NONE = new Noise(0, 0);

    /** Both sources of trouble, acting independently. */
    public Noise and(Noise other) {
        return new Noise(
                loss + other.loss - loss * other.loss, corruption + other.corruption - corruption * other.corruption);
    }
}

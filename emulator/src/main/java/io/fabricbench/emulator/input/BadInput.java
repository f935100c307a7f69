package io.fabricbench.emulator.input;

/** A file is not what it should be. The message names the file, the line and the cause. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInput(String message) {
        super(message);
    }
}

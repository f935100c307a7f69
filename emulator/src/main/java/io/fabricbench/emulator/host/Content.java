package io.fabricbench.emulator.host;

/** The bytes behind a buffer. */
public interface Content {
    void read(long offset, byte[] to, int at, int length);

    void write(long offset, byte[] from, int at, int length);
}

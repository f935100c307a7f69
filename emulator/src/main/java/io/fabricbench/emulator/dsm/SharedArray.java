package io.fabricbench.emulator.dsm;

import java.util.Objects;

/** An array of 8-byte elements, whose first has the given number in the address space. */
public record SharedArray(int first, int length) {
    public Span span(int from, int count) {
        Objects.checkFromIndexSize(from, count, length);
        return new Span(first + from, count);
    }

    public Span all() {
        return span(0, length);
    }
}

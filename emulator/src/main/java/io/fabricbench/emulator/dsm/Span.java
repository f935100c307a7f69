package io.fabricbench.emulator.dsm;

/** Consecutive elements of the address space. */
public record Span(int first, int count) {
    public int end() {
        return first + count;
    }
}

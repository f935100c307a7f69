package io.fabricbench.emulator.dsm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Where a program's arrays lie, each from the start of a page, and its locks. It is fixed before the program starts. */
public final class AddressSpace {
    private record Allocation(SharedArray array, IntUnaryOperator owner) {}

    private final int nodes;
    private final int pageElements;
    private final List<Allocation> allocations = new ArrayList<>();
    private int pages;
    private int locks;

    /** The size of a page is a power of two. */
    public AddressSpace(int nodes, int pageBytes) {
        this.nodes = nodes;
        this.pageElements = pageBytes / Long.BYTES;
    }

    /** Adds an array, given which node mostly writes each of its elements. */
    public SharedArray allocate(int length, IntUnaryOperator owner) {
        SharedArray array = new SharedArray(Math.multiplyExact(pages, pageElements), length);
        allocations.add(new Allocation(array, owner));
        pages += (length + pageElements - 1) / pageElements;
        return array;
    }

    public int newLock() {
        return locks++;
    }

    /** For each page, the owner of its middle element. */
    public int[] owners() {
        int[] owners = new int[pages];
        for (Allocation each : allocations) {
            for (int from = 0; from < each.array().length(); from += pageElements) {
                int middle = from + Math.min(pageElements, each.array().length() - from) / 2;
                owners[(each.array().first() + from) / pageElements] =
                        each.owner().applyAsInt(middle);
            }
        }
        return owners;
    }

    public int nodes() {
        return nodes;
    }

    public int pages() {
        return pages;
    }

    public int pageElements() {
        return pageElements;
    }

    public int pageBytes() {
        return pageElements * Long.BYTES;
    }

    public long sizeBytes() {
        return (long) pages * pageBytes();
    }

    public int locks() {
        return locks;
    }
}

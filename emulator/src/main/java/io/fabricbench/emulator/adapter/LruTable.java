package io.fabricbench.emulator.adapter;

import it.unimi.dsi.fastutil.HashCommon;

/**
 * Keys, each with a size, from which the least recently used can be evicted. A large run has thousands of these, so a use
 * touches one cache line: it only gives the entry a new stamp. An eviction touches no entry at all, as it just raises the
 * oldest stamp that still counts.
 */
class LruTable {
    private static final int SIZE_BITS = 25;
    static final int MAX_SIZE = (1 << SIZE_BITS) - 1;

    private static final int LEAST_SLOTS = 4;
    private static final int[] NO_VICTIMS = {};

    /** An open hash table. Each slot has a key, and then a word with its stamp and its size, which is 0 if it is free. */
    private long[] slots = new long[2 * LEAST_SLOTS];

    /** The slots that are not free, those of evicted keys included. */
    private int filled;

    private int keys;
    private long totalSize;
    private long nextStamp = 1;

    /** An entry with a lower stamp has been evicted. */
    private long oldestStamp = 1;

    /** By stamp from {@link #victimsFrom} on: the size of the entry that has it, or 0 if none does. */
    private int[] victims = NO_VICTIMS;

    private long victimsFrom = 1;

    long totalSize() {
        return totalSize;
    }

    /**
     * Makes a key the most recently used, and adds to its size, up to some limit. Returns the size that it had, which is 0
     * if it was not there.
     */
    final int touch(long key, int growth, int mostSize) {
        int slot = slotOf(key, slots);
        long stamp = slots[slot + 1] >>> SIZE_BITS;
        int size = stamp < oldestStamp ? 0 : (int) slots[slot + 1] & MAX_SIZE;
        if (size == 0) {
            keys++;
        } else if (stamp - victimsFrom < victims.length) {
            victims[(int) (stamp - victimsFrom)] = 0;
        }
        int grown = Math.max(size, Math.min(size + growth, Math.min(mostSize, MAX_SIZE)));
        totalSize += grown - size;
        slots[slot] = key;
        slots[slot + 1] = nextStamp++ << SIZE_BITS | grown;
        if (stamp == 0 && ++filled > slots.length / 8 * 3) {
            rehash();
        }
        return size;
    }

    /** Evicts keys until their sizes add up to no more than some capacity, or one is left. */
    void shrinkTo(long capacity) {
        while (totalSize > capacity && keys > 1) {
            if (oldestStamp - victimsFrom == victims.length) {
                listVictims();
            }
            int size = victims[(int) (oldestStamp++ - victimsFrom)];
            totalSize -= size;
            keys -= size > 0 ? 1 : 0;
        }
    }

    /** Lists about as many stamps as the table has slots, so that this pass over them costs little for each use. */
    private void listVictims() {
        victimsFrom = oldestStamp;
        victims = new int[(int) Math.min(slots.length, nextStamp - oldestStamp)];
        for (int slot = 0; slot < slots.length; slot += 2) {
            long place = (slots[slot + 1] >>> SIZE_BITS) - victimsFrom;
            if (place >= 0 && place < victims.length) {
                victims[(int) place] = (int) slots[slot + 1] & MAX_SIZE;
            }
        }
    }

    /** Moves the keys that have not been evicted to a table that they fill by half at most. */
    private void rehash() {
        long[] old = slots;
        slots = new long[2 * Math.max(LEAST_SLOTS, HashCommon.nextPowerOfTwo(2 * keys))];
        filled = keys;
        for (int from = 0; from < old.length; from += 2) {
            if (old[from + 1] >>> SIZE_BITS >= oldestStamp) {
                int slot = slotOf(old[from], slots);
                slots[slot] = old[from];
                slots[slot + 1] = old[from + 1];
            }
        }
    }

    /** The offset of the slot that has a key, or else of the free one where it belongs. */
    private static int slotOf(long key, long[] table) {
        int mask = table.length - 2;
        int slot = (int) HashCommon.mix(key) & mask;
        while (table[slot + 1] != 0 && table[slot] != key) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }
}

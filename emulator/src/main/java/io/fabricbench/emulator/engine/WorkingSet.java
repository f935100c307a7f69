package io.fabricbench.emulator.engine;

import java.util.Arrays;

/**
 * The objects that a host touches for nearly every packet, so that it can {@linkplain Node#prefetch read them up front}.
 * Leaving one out costs only time. A run small enough to stay in the cache keeps none.
 */
public final class WorkingSet {
    static final WorkingSet NONE = new WorkingSet(0, 0);

    private final Object[] objects;
    private final int recentSlots;
    private int lasting;
    private int nextRecent;

    WorkingSet(int lastingSlots, int recentSlots) {
        this.objects = new Object[recentSlots + lastingSlots];
        this.recentSlots = recentSlots;
        Arrays.fill(objects, this);
    }

    /** Adds an object that lasts as long as its host, while there is room. */
    public void addLasting(Object object) {
        if (recentSlots + lasting < objects.length) {
            objects[recentSlots + lasting++] = object;
        }
    }

    /** Adds an object that belongs to a connection or a message, in place of the oldest such. */
    public void addRecent(Object object) {
        if (recentSlots > 0) {
            objects[nextRecent] = object;
            nextRecent = nextRecent + 1 == recentSlots ? 0 : nextRecent + 1;
        }
    }

    long prefetch() {
        long sum = 0;
        for (int index = 0; index < recentSlots + lasting; index++) {
            sum += objects[index] instanceof WorkingSet ? 0 : 1;
        }
        return sum;
    }
}

package io.fabricbench.emulator.mpi;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Posted receives, or unexpected messages, that wait to be matched in order. They are kept by source, as in Open MPI. */
final class MatchQueue<T> {
    private static final class Entry<T> {
        final int source;
        final int tag;
        final long order;
        final T value;

        /** Round a ring, whose last entry is the one in the map. */
        Entry<T> next = this;

        Entry(int source, int tag, long order, T value) {
            this.source = source;
            this.tag = tag;
            this.order = order;
            this.value = value;
        }
    }

    private final Int2ObjectOpenHashMap<Entry<T>> lastBySource = new Int2ObjectOpenHashMap<>(2);
    private long order;
    private long passed;

    void add(int source, int tag, T value) {
        Entry<T> entry = new Entry<>(source, tag, order++, value);
        Entry<T> last = lastBySource.put(source, entry);
        if (last != null) {
            entry.next = last.next;
            last.next = entry;
        }
    }

    /** Removes the oldest entry that matches. Either side's source or tag may be {@link Rank#ANY}. */
    @Nullable
    T take(int source, int tag) {
        passed = 0;
        Entry<T> before = null;
        if (source == Rank.ANY) {
            // The oldest of them does not depend on the order in which they are looked at.
            for (Entry<T> last : lastBySource.values()) {
                before = older(before, beforeMatch(last, tag));
            }
        } else {
            before = older(beforeMatch(lastBySource.get(source), tag), beforeMatch(lastBySource.get(Rank.ANY), tag));
        }
        return before == null ? null : removeAfter(before);
    }

    /** How many entries the last search passed over. */
    long passed() {
        return passed;
    }

    /** What still waits, oldest first. */
    List<T> values() {
        List<Entry<T>> entries = new ArrayList<>();
        for (Entry<T> last : lastBySource.values()) {
            Entry<T> entry = last;
            do {
                entry = entry.next;
                entries.add(entry);
            } while (entry != last);
        }
        entries.sort(Comparator.comparingLong(entry -> entry.order));
        return entries.stream().map(entry -> entry.value).toList();
    }

    private @Nullable Entry<T> beforeMatch(@Nullable Entry<T> last, int tag) {
        for (Entry<T> before = last; before != null; before = before.next == last ? null : before.next) {
            if (before.next.tag == tag || before.next.tag == Rank.ANY || tag == Rank.ANY) {
                return before;
            }
            passed++;
        }
        return null;
    }

    private @Nullable Entry<T> older(@Nullable Entry<T> one, @Nullable Entry<T> other) {
        return one == null || (other != null && other.next.order < one.next.order) ? other : one;
    }

    private T removeAfter(Entry<T> before) {
        Entry<T> entry = before.next;
        if (entry == before) {
            lastBySource.remove(entry.source);
        } else {
            before.next = entry.next;
            if (lastBySource.get(entry.source) == entry) {
                lastBySource.put(entry.source, before);
            }
        }
        return entry.value;
    }
}

package io.fabricbench.emulator.transport.connectionless;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Things that wait for a peer's answer, by the number that the answer will carry. */
final class Tickets<T> {
    private @Nullable Int2ObjectOpenHashMap<T> waiting;
    private int last;

    int issue(T value) {
        if (waiting == null) {
            waiting = new Int2ObjectOpenHashMap<>(2);
        }
        waiting.put(++last, value);
        return last;
    }

    T redeem(int ticket) {
        return Objects.requireNonNull(Objects.requireNonNull(waiting).remove(ticket));
    }
}

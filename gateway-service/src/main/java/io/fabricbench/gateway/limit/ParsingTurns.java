package io.fabricbench.gateway.limit;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** A parsed document takes many times the memory of its text, so only a few are parsed at once. */
@Component
public final class ParsingTurns {
    private final Semaphore turns =
            new Semaphore(Math.max(4, Runtime.getRuntime().availableProcessors()), true);

    public <T> T take(Supplier<T> parsing) {
        turns.acquireUninterruptibly();
        try {
            return parsing.get();
        } finally {
            turns.release();
        }
    }
}

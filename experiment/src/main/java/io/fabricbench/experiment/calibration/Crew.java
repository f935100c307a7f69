package io.fabricbench.experiment.calibration;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** The threads of one calibration. Results do not depend on their number. */
final class Crew implements AutoCloseable {
    private final ExecutorService threads;

    Crew(int count) {
        threads = Executors.newFixedThreadPool(Math.max(1, count), work -> {
            Thread thread = new Thread(work, "calibration");
            thread.setDaemon(true);
            return thread;
        });
    }

    /** What the function throws reaches the caller unchanged. It must not call this method itself. */
    <T, R> List<R> map(List<T> items, Function<T, R> function) {
        List<CompletableFuture<R>> started = items.stream()
                .map(item -> CompletableFuture.supplyAsync(() -> function.apply(item), threads))
                .toList();
        List<R> results = new ArrayList<>();
        try {
            started.forEach(each -> results.add(each.join()));
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        return results;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}

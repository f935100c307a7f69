package io.fabricbench.emulator.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One batch of numbered tasks on some threads. A long task calls {@link #checkStopped}, so that it can be ended early. */
public final class Parallel {
    /** The order in which tasks start on several threads. */
    public enum Order {
        FIRST_TO_LAST,
        LAST_TO_FIRST
    }

    private final AtomicReference<@Nullable RuntimeException> stopped = new AtomicReference<>();

    /**
     * The tasks' results, by number. It fails as it would on one thread, with the first task that fails, unless the batch
     * is stopped. No task is running when it returns or fails.
     */
    public <T> List<T> map(int count, int threads, Order order, IntFunction<T> task) {
        IntFunction<T> checked = index -> {
            checkStopped();
            return task.apply(index);
        };
        if (threads == 1) {
            return IntStream.range(0, count).mapToObj(checked).toList();
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads, work -> new Thread(work, "fabricbench-task"));
        List<CompletableFuture<T>> results = new ArrayList<>();
        for (int started = 0; started < count; started++) {
            int index = order == Order.FIRST_TO_LAST ? started : count - 1 - started;
            results.add(CompletableFuture.supplyAsync(() -> checked.apply(index), pool));
        }
        if (order == Order.LAST_TO_FIRST) {
            Collections.reverse(results);
        }
        try {
            return results.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        } finally {
            stop(new CancellationException());
            pool.shutdown();
            CompletableFuture.allOf(results.toArray(CompletableFuture<?>[]::new))
                    .exceptionally(unused -> null)
                    .join();
        }
    }

    /** Makes every task throw the first reason that is given, when it starts or next checks. */
    public void stop(RuntimeException reason) {
        stopped.compareAndSet(null, reason);
    }

    public void checkStopped() {
        RuntimeException reason = stopped.get();
        if (reason != null) {
            throw reason;
        }
    }
}

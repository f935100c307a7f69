package io.fabricbench.emulator.cluster;

import io.fabricbench.emulator.run.RunFailure;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs numbered tasks on several threads, and ends as if they had run in order: with the first one's failure, if any. */
final class Spread<T> {
    /** A task. It runs {@code goOn} now and then, which throws once its result is no longer wanted. */
    interface Task<T> {
        T run(int index, Runnable goOn);
    }

    private static final class Abandoned extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Task<T> task;
    private final AtomicReferenceArray<T> results;
    private final AtomicInteger left;
    private volatile int wantedBelow;
    private @Nullable Throwable failure;

    Spread(int count, Task<T> task) {
        this.task = task;
        this.results = new AtomicReferenceArray<>(count);
        this.left = new AtomicInteger(count);
        this.wantedBelow = count;
    }

    List<T> run(int threads) {
        if (threads == 1) {
            return IntStream.range(0, results.length())
                    .mapToObj(index -> task.run(index, () -> {}))
                    .toList();
        }
        List<CompletableFuture<Void>> helpers = IntStream.range(1, threads)
                .mapToObj(unused ->
                        CompletableFuture.runAsync(this::work, work -> new Thread(work, "fabricbench-point").start()))
                .toList();
        work();
        helpers.forEach(CompletableFuture::join);
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        return IntStream.range(0, results.length()).mapToObj(results::get).toList();
    }

    /** The last tasks go first, as sizes usually grow, and the long ones should not be left to the end. */
    private void work() {
        for (int next = left.decrementAndGet(); next >= 0; next = left.decrementAndGet()) {
            int index = next;
            try {
                goOn(index);
                results.set(index, task.run(index, () -> goOn(index)));
            } catch (RuntimeException | Error thrown) {
                fail(index, thrown);
            }
        }
    }

    private void goOn(int index) {
        if (index >= wantedBelow) {
            throw new Abandoned();
        }
    }

    /** A failure of the model leaves the earlier tasks wanted. Anything else, such as a cancellation, ends them all. */
    private synchronized void fail(int index, Throwable thrown) {
        if (index < wantedBelow) {
            failure = thrown;
            wantedBelow = thrown instanceof RunFailure ? index : 0;
        }
    }
}

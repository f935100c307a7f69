package io.fabricbench.worker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.fabricbench.protocol.v1.TaskKind;
import io.fabricbench.worker.task.Ending;
import io.fabricbench.worker.task.TaskRunner;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleConsumer;
import org.springframework.core.annotation.Order;

/** Stands in for the emulator, with runs whose first word says what they do, for behaviour that no real run shows on demand. */
@Order(0)
final class Script implements TaskRunner {
    final AtomicInteger active = new AtomicInteger();
    final AtomicInteger started = new AtomicInteger();
    final CountDownLatch gate = new CountDownLatch(1);
    private final Set<String> tried = ConcurrentHashMap.newKeySet();

    /** A worker process that runs these. */
    public static void main(String[] arguments) {
        WorkerApplication.main(new String[] {"--spring.main.sources=" + Script.class.getName()});
    }

    @Override
    public TaskKind kind() {
        return TaskKind.TASK_KIND_RUN;
    }

    @Override
    public Ending run(String spec, int threads, DoubleConsumer progress) {
        started.incrementAndGet();
        active.incrementAndGet();
        try {
            switch (spec.substring(0, spec.indexOf(' '))) {
                case "wait" -> awaitGate(progress);
                case "defect" -> throw new IllegalStateException("a slip");
                case "fill-heap" -> fillHeap();
                case "crash" -> Runtime.getRuntime().halt(1);
                case "large" -> {
                    return new Ending.Succeeded("x".repeat(50 << 20));
                }
                case "tight" -> {
                    return tried.add(spec)
                            ? new Ending.OutOfMemory("no room")
                            : new Ending.Succeeded("beside " + (active.get() - 1));
                }
                default -> {}
            }
            return new Ending.Succeeded("threads " + threads);
        } finally {
            active.decrementAndGet();
        }
    }

    private void awaitGate(DoubleConsumer progress) {
        while (gate.getCount() > 0) {
            progress.accept(0.25);
            LockSupport.parkNanos(MILLISECONDS.toNanos(5));
        }
    }

    private static void fillHeap() {
        Deque<long[]> hoard = new ArrayDeque<>();
        while (hoard.size() < Integer.MAX_VALUE) {
            hoard.add(new long[1 << 19]);
        }
    }
}

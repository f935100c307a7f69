package io.fabricbench.emulator.dsm;

import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A series of steps, made as their turns come, so that one may depend on what an earlier one read. It runs once. */
public interface Steps {
    Steps NONE = () -> null;

    /** The next step, or null at the end. */
    @Nullable
    Step next();

    static Steps of(Step step) {
        Iterator<Step> once = List.of(step).iterator();
        return () -> once.hasNext() ? once.next() : null;
    }

    static Steps work(List<Span> reads, List<Span> writes, long operations, Consumer<Memory> body) {
        return of(new Step.Work(reads, writes, operations, body));
    }

    static Steps locked(int lock, Steps body) {
        return inTurn(of(new Step.Acquire(lock)), body, of(new Step.Release(lock)));
    }

    static Steps inTurn(Steps... series) {
        return each(0, series.length, index -> series[index]);
    }

    static Steps later(Supplier<Steps> series) {
        return each(0, 1, unused -> series.get());
    }

    static Steps each(int from, int until, IntFunction<Steps> body) {
        int[] index = {from};
        return whileAny(() -> index[0] < until ? body.apply(index[0]++) : null);
    }

    /** Runs one series after another, until the source gives null. */
    static Steps whileAny(Supplier<@Nullable Steps> source) {
        return new Steps() {
            private @Nullable Steps current = NONE;

            @Override
            public @Nullable Step next() {
                for (; current != null; current = source.get()) {
                    Step step = current.next();
                    if (step != null) {
                        return step;
                    }
                }
                return null;
            }
        };
    }
}

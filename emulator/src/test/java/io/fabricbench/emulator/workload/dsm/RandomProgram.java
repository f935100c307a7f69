package io.fabricbench.emulator.workload.dsm;

import io.fabricbench.emulator.dsm.AddressSpace;
import io.fabricbench.emulator.dsm.Memory;
import io.fabricbench.emulator.dsm.SharedArray;
import io.fabricbench.emulator.dsm.Steps;
import io.fabricbench.emulator.dsm.parallel.Section;
import io.fabricbench.emulator.dsm.parallel.SharedProgram;
import io.fabricbench.emulator.engine.RandomStream;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/**
 * A random race-free program, whose every page is written by many nodes at once. In each section an element is either
 * read by anyone, or used by one iteration, or added to under its lock; and each has a new role in the next.
 */
final class RandomProgram implements SharedProgram {
    private static final int ELEMENTS = 200;
    private static final int LOCKS = 3;
    private static final int TASKS = 7;
    private static final int SECTIONS = 5;
    private static final int READ_ONLY = -1;

    private final long seed;
    private final int nodes;
    private final SharedArray data;
    private final int[] locks;

    RandomProgram(AddressSpace space, long seed) {
        this.seed = seed;
        this.nodes = space.nodes();
        this.data = space.allocate(ELEMENTS, element -> element / 16 % space.nodes());
        this.locks = IntStream.range(0, LOCKS).map(unused -> space.newLock()).toArray();
    }

    @Override
    public void initialise(Memory memory, RandomStream random) {
        IntStream.range(0, ELEMENTS).forEach(index -> memory.setLong(data, index, random.nextLong()));
    }

    @Override
    public int iterations() {
        return SECTIONS;
    }

    /** A role from 0 is the iteration that has the element, and one from {@link #TASKS} its lock. */
    @Override
    public List<Section> sections(int section) {
        Random random = new Random(RandomStream.mix(seed * SECTIONS + section));
        int[] roles = IntStream.range(0, ELEMENTS)
                .map(index -> index <= TASKS + LOCKS ? index - 1 : random.nextInt(READ_ONLY, TASKS + LOCKS))
                .toArray();
        int[] owners = random.ints(TASKS, 0, nodes).toArray();
        long[] seeds = random.longs(TASKS).toArray();
        IntFunction<Steps> body = task -> {
            Random own = new Random(seeds[task]);
            return Steps.each(0, 6, unused -> action(roles, task, 0, own));
        };
        return List.of(
                random.nextInt(5) == 0
                        ? Section.serial(() -> body.apply(0))
                        : Section.loop(TASKS, task -> owners[task], body));
    }

    /** Locks nest in rising order, and unprotected writes fall before, within and after them. */
    private Steps action(int[] roles, int task, int firstLock, Random random) {
        int source = pick(roles, READ_ONLY, random);
        int own = pick(roles, task, random);
        if (firstLock == LOCKS || random.nextBoolean()) {
            return change(own, source, random.nextInt(20_000), (value, other) -> RandomStream.mix(value + other));
        }
        int lock = random.nextInt(firstLock, LOCKS);
        Steps add = change(pick(roles, TASKS + lock, random), own, 1, Long::sum);
        return Steps.locked(locks[lock], Steps.inTurn(add, action(roles, task, lock + 1, random)));
    }

    private Steps change(int target, int source, long operations, LongBinaryOperator rule) {
        return Steps.work(
                List.of(data.span(source, 1)),
                List.of(data.span(target, 1)),
                operations,
                memory -> memory.setLong(
                        data, target, rule.applyAsLong(memory.getLong(data, target), memory.getLong(data, source))));
    }

    private static int pick(int[] roles, int role, Random random) {
        int[] elements = IntStream.range(0, ELEMENTS)
                .filter(index -> roles[index] == role)
                .toArray();
        return elements[random.nextInt(elements.length)];
    }

    @Override
    public List<SharedArray> answer() {
        return List.of(data);
    }

    @Override
    public Demand demand() {
        return new Demand(0, SECTIONS, 0, 0, 0);
    }
}

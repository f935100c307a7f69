package io.fabricbench.emulator.workload.dsm.program;

import io.fabricbench.emulator.dsm.AddressSpace;
import io.fabricbench.emulator.dsm.Memory;
import io.fabricbench.emulator.dsm.SharedArray;
import io.fabricbench.emulator.dsm.Steps;
import io.fabricbench.emulator.dsm.parallel.Section;
import io.fabricbench.emulator.dsm.parallel.SharedProgram;
import io.fabricbench.emulator.engine.RandomStream;
import java.util.List;
import java.util.OptionalLong;

/** Each node adds one to a counter some number of times, under one lock. */
final class LockedCounter implements SharedProgram {
    private final SharedArray counter;
    private final int lock;
    private final int nodes;
    private final int increments;

    LockedCounter(AddressSpace space, int increments) {
        this.counter = space.allocate(1, element -> 0);
        this.lock = space.newLock();
        this.nodes = space.nodes();
        this.increments = increments;
    }

    @Override
    public void initialise(Memory memory, RandomStream random) {
        memory.setLong(counter, 0, 0);
    }

    @Override
    public int iterations() {
        return 1;
    }

    @Override
    public List<Section> sections(int iteration) {
        return List.of(Section.onEachNode(
                nodes, node -> Steps.each(0, increments, unused -> Steps.locked(lock, increment()))));
    }

    private Steps increment() {
        return Steps.work(
                List.of(),
                List.of(counter.all()),
                1,
                memory -> memory.setLong(counter, 0, memory.getLong(counter, 0) + 1));
    }

    @Override
    public List<SharedArray> answer() {
        return List.of(counter);
    }

    @Override
    public OptionalLong result(Memory memory) {
        return OptionalLong.of(memory.getLong(counter, 0));
    }

    @Override
    public Demand demand() {
        double all = (double) nodes * increments;
        return new Demand(all, 1, all, all, all);
    }
}

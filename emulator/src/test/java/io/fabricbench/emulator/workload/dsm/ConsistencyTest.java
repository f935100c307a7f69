package io.fabricbench.emulator.workload.dsm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import io.fabricbench.emulator.cluster.OwnWorkload;
import io.fabricbench.emulator.dsm.AddressSpace;
import io.fabricbench.emulator.dsm.Memory;
import io.fabricbench.emulator.dsm.SharedArray;
import io.fabricbench.emulator.dsm.Steps;
import io.fabricbench.emulator.dsm.parallel.Section;
import io.fabricbench.emulator.dsm.parallel.SharedProgram;
import io.fabricbench.emulator.engine.RandomStream;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ConsistencyTest {
    private static final String[] TRANSPORTS = OwnWorkload.transports();

    @Provide
    Arbitrary<TestRun> runs() {
        return Arbitraries.longs().map(seed -> {
            Random random = new Random(RandomStream.mix(seed));
            TestRun run = TestRun.of("dsm", "program", "counter", "nodes", random.nextInt(2, 8))
                    .set("workload.protocol", any(random, "one_sided", "one_sided", "sockets", "sockets", "smp"))
                    .set("workload.page_size", 64 << random.nextInt(8))
                    .set("workload.homes", any(random, "owner", "cyclic"))
                    .system("transport.kind", any(random, TRANSPORTS))
                    .system("transport.mtu", 100 << random.nextInt(6), "transport.retries", 100)
                    .system("transport.timeout", (random.nextBoolean() ? 30 : 5000) * TestRun.US)
                    .fault("loss", "rate", random.nextInt(6) * 0.02)
                    .seed(random.nextInt(1000));
            if (random.nextBoolean()) {
                run.set("workload.style", "openmp")
                        .set("workload.schedule", any(random, "static", "dynamic", "guided"))
                        .set("workload.chunk", random.nextInt(1, 4));
            }
            if (random.nextBoolean()) {
                run.topology("fat_tree", "radix", 4, "levels", 2).system("fabric.routing", "spray");
            }
            return random.nextInt(4) == 0 ? run : run.onRealHosts();
        });
    }

    private static String any(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @Property(tries = 100)
    void raceFreeProgramsGiveTheSequentialAnswer(@ForAll("runs") TestRun run, @ForAll long programSeed) {
        Function<Settings, Dsm> plan =
                keys -> DsmKeys.plan(keys, space -> new RandomProgram(space, programSeed), false);
        List<Dsm> planned = new ArrayList<>();

        TestPoint point = OwnWorkload.point(run.verified(), keys -> {
            planned.add(plan.apply(keys));
            return planned.get(0);
        });

        Dsm dsm = planned.get(0);
        Memory memory = new Memory(dsm.space(), Memory.Access.WRITE);
        long seed = run.settings().get(Parameter.count("seed", "", 0, 1000));
        dsm.program().initialise(memory, new RandomStream(seed, RandomStream.Purpose.PAYLOAD, 0));
        dsm.program().runSequentially(memory);
        assertThat(point.text("checksum"))
                .isEqualTo(
                        HexFormat.of().toHexDigits(memory.checksum(dsm.program().answer())));
        assertThat(point.parts("breakdown_us").values()).allMatch(part -> part >= 0);
    }

    /** Without its lock the counter is a race, and stale pages lose increments: the values really are in the pages. */
    @Test
    void verifyCatchesARace() {
        TestRun run = TestRun.of("dsm", "program", "counter", "nodes", 3).verified();
        Function<AddressSpace, SharedProgram> unlocked = space -> {
            SharedArray counter = space.allocate(1, element -> 0);
            return new SharedProgram() {
                @Override
                public void initialise(Memory memory, RandomStream random) {}

                @Override
                public int iterations() {
                    return 1;
                }

                @Override
                public List<Section> sections(int iteration) {
                    return List.of(Section.onEachNode(
                            3,
                            node -> Steps.work(
                                    List.of(),
                                    List.of(counter.all()),
                                    1,
                                    memory -> memory.setLong(counter, 0, memory.getLong(counter, 0) + 1))));
                }

                @Override
                public List<SharedArray> answer() {
                    return List.of(counter);
                }

                @Override
                public Demand demand() {
                    return new Demand(3, 1, 3, 3, 0);
                }
            };
        };

        assertThatThrownBy(() -> OwnWorkload.point(run, keys -> DsmKeys.plan(keys, unlocked, false)))
                .hasMessageContaining("Verification failed");
    }
}

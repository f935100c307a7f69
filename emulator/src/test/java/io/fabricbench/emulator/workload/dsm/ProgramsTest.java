package io.fabricbench.emulator.workload.dsm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import io.fabricbench.emulator.engine.RandomStream;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ProgramsTest {
    static Stream<Arguments> programs() {
        return Stream.of(
                program(new PlainPrograms().jacobi(23, 3), "jacobi", "grid", 23, "iterations", 3),
                program(new PlainPrograms().lu(30, 6), "lu", "matrix", 30, "block", 6),
                program(new PlainPrograms().sort(9000), "radix_sort", "keys", 9000),
                program(new PlainPrograms().nbody(19, 3), "nbody", "bodies", 19, "iterations", 3),
                program(new PlainPrograms().shallowWater(13, 3), "shallow_water", "grid", 13, "iterations", 3),
                program(new PlainPrograms().multigrid(16, 2), "multigrid", "grid", 16, "iterations", 2));
    }

    private static Arguments program(LongStream answer, String name, Object... keys) {
        long checksum = answer.reduce(0, (hash, element) -> RandomStream.mix(hash + element));
        return Arguments.of(name, keys, HexFormat.of().toHexDigits(checksum));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("programs")
    void givesThePlainVersionsAnswer(String name, Object[] keys, String checksum) {
        int turn = 0;
        for (String protocol : List.of("one_sided", "sockets", "smp")) {
            for (String schedule : List.of("spmd", "static", "dynamic", "guided")) {
                TestRun run = TestRun.of("dsm", "program", name, keys)
                        .onRealHosts()
                        .set("workload.protocol", protocol)
                        .set("workload.nodes", List.of(3, 17, 6, 2, 1).get(turn % 5))
                        .set("workload.page_size", List.of(128, 4096, 512).get(turn++ % 3))
                        .set("workload.style", schedule.equals("spmd") ? "spmd" : "openmp");
                if (!schedule.equals("spmd")) {
                    run.set("workload.schedule", schedule);
                }
                assertThat(run.point().text("checksum"))
                        .as(protocol + " " + schedule)
                        .isEqualTo(checksum);
            }
        }
    }

    /** The processor is so fast, and its cache so small, that it mostly waits for memory. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("programs")
    void speedupIsAgainstARunOnOneNode(String name, Object[] keys) {
        TestRun run = TestRun.of("dsm", "program", name, keys)
                .onRealHosts()
                .set("workload.operation_time", 1)
                .set("workload.cache_size", 4096);
        TestPoint alone = run.set("workload.nodes", 1).point();
        TestPoint shared = run.set("workload.nodes", 3).point();

        assertThat(alone.number("speedup")).isCloseTo(1, within(1e-9));
        assertThat(shared.number("speedup"))
                .isCloseTo(alone.number("completion_us") / shared.number("completion_us"), within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({"one_sided, spmd", "one_sided, openmp", "sockets, spmd", "sockets, openmp", "smp, spmd", "smp, openmp"})
    void theCounterLosesNoIncrement(String protocol, String style) {
        TestPoint point = TestRun.of(
                        "dsm", "program", "counter", "nodes", 5, "increments", 40, "protocol", protocol, "style", style)
                .onRealHosts()
                .fault("loss", "rate", 0.03)
                .point();

        assertThat(point.count("result")).isEqualTo(200);
        assertThat(point.count("lock_acquires")).isEqualTo(200);
        assertThat(point.count("packets_dropped") > 0).isEqualTo(!protocol.equals("smp"));
    }
}

package io.fabricbench.emulator.datatype;

import static io.fabricbench.emulator.TestRun.map;
import static io.fabricbench.emulator.datatype.TestTypes.contiguous;
import static io.fabricbench.emulator.datatype.TestTypes.indexed;
import static io.fabricbench.emulator.datatype.TestTypes.resized;
import static io.fabricbench.emulator.datatype.TestTypes.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbench.emulator.TestRun;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RefusalsTest {
    private static TestRun sending(Object datatype) {
        return TestRun.of("osu_latency", "datatype", datatype);
    }

    private static void assertRefused(TestRun run, String path, String words) {
        assertThat(run.problems()).singleElement().satisfies(problem -> {
            assertThat(problem.path()).isEqualTo("workload." + path);
            assertThat(problem.message()).contains(words);
        });
    }

    @Test
    void sizesMustAgree() {
        assertRefused(
                sending(vector(3, 2, 4, "int")).set("workload.receive_datatype", contiguous(7, "int")),
                "receive_datatype",
                "28 bytes and that of `datatype` is 24");
    }

    @Test
    void onlyASendMayOverlap() {
        Object overlapping = vector(2, 3, 2, "int");
        assertRefused(sending(overlapping), "datatype", "overlap at byte 8");
        assertRefused(
                sending(contiguous(6, "int")).set("workload.receive_datatype", overlapping),
                "receive_datatype",
                "overlap at byte 8");
        sending(overlapping)
                .set("workload.receive_datatype", contiguous(6, "int"))
                .verified()
                .point()
                .assertIntact(8 * 24);
    }

    @Test
    void aCountOrAnAlltoallMayMakeAnOverlap() {
        Object column = resized(0, 4, vector(5, 1, 3, "int"));
        assertThat(sending(column).set("workload.count", 3).problems()).isEmpty();
        assertRefused(sending(column).set("workload.count", 4), "datatype", "when 4 of it lie in a row");
        assertRefused(TestRun.of("osu_alltoall", "datatype", column, "nodes", 4), "datatype", "when 4 of it");
    }

    @Test
    void anOverlapThatArithmeticCannotFindFailsTheRun() {
        int columns = 2000;
        List<Integer> places =
                new ArrayList<>(IntStream.range(0, columns).boxed().toList());
        places.set(columns - 1, columns - 2);
        TestRun run =
                sending(indexed(Collections.nCopies(columns, 1), places, resized(0, 1, vector(2, 1, columns, "byte"))));

        assertThat(run.problems()).isEmpty();
        assertThatThrownBy(run::point).hasMessageContaining("overlap at byte 1998");
    }

    @Test
    void overflowNamesItsConstructor() {
        long large = 1L << 40;
        assertRefused(sending(contiguous(2, vector(large, 1, large, "int"))), "datatype.of", "overflows");
        assertRefused(sending(resized(0, large, "int")).set("workload.count", 1L << 30), "datatype", "overflow");
        assertRefused(sending(contiguous(large, "int")), "datatype", "the most is 16 GiB");
        assertRefused(sending(vector(2, 1, large, "int")), "datatype", "the most is 1 TiB");
    }

    @Test
    void nestingHasAStatedDepth() {
        Object type = "int";
        for (int depth = 0; depth < DatatypeReader.MAX_DEPTH; depth++) {
            type = contiguous(1, type);
        }
        assertThat(sending(type).problems()).isEmpty();
        assertRefused(sending(contiguous(1, type)), "datatype" + ".of".repeat(16), "depth of 16");
    }

    @Test
    void argumentsMustFitEachOther() {
        assertRefused(sending(indexed(List.of(1, 2), List.of(0), "int")), "datatype.blocklengths", "as many");
        assertRefused(
                sending(map(
                        "kind",
                        "subarray",
                        "sizes",
                        List.of(4),
                        "subsizes",
                        List.of(3),
                        "starts",
                        List.of(2),
                        "of",
                        "int")),
                "datatype.subsizes.0",
                "do not fit");
        assertRefused(sending(map("kind", "columns", "columns", 5000)), "datatype.columns", "only 4096");
        assertRefused(sending(map("kind", "fft_transpose", "n", 9)), "datatype.n", "into 2 parts");
        assertRefused(sending(map("kind", "wrf", "nx", 2)), "datatype.nx", "halo of 3");
    }

    @Test
    void noKeyIsIgnored() {
        assertRefused(TestRun.of("osu_bw", 64, "datatype", "int"), "sizes", "takes the place");
        assertRefused(TestRun.of("osu_bw", "count", 2), "count", "goes with a `datatype`");
        assertRefused(TestRun.of("overlap", "receive_datatype", "int"), "receive_datatype", "goes with");
    }
}

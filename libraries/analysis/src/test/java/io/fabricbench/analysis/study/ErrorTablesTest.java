package io.fabricbench.analysis.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fabricbench.experiment.range.Basis;
import io.fabricbench.experiment.range.ErrorTable;
import io.fabricbench.experiment.range.RunKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ErrorTablesTest {
    private static List<ScoredRow> cluster(String name, long nodes, double... logErrors) {
        return cluster(name, Basis.FITTED, nodes, logErrors);
    }

    private static List<ScoredRow> cluster(String name, Basis basis, long nodes, double... logErrors) {
        return Arrays.stream(logErrors)
                .mapToObj(error -> new ScoredRow(
                        name,
                        "calibrate",
                        "p",
                        RunKind.COLLECTIVE,
                        basis,
                        "rc",
                        5,
                        "osu_bcast",
                        nodes,
                        nodes,
                        8,
                        false,
                        Math.exp(error),
                        1))
                .toList();
    }

    @Test
    void rangesFromFiveClustersHoldAboutFourInFiveRowsOfASixth() {
        Random random = new Random(1);
        int inside = 0;
        int trials = 2_000;
        for (int trial = 0; trial < trials; trial++) {
            List<ScoredRow> rows = new ArrayList<>();
            for (int index = 0; index < 5; index++) {
                double bias = 0.2 * random.nextGaussian();
                rows.addAll(cluster(
                        "c" + index,
                        8,
                        DoubleStream.generate(() -> bias + 0.1 * random.nextGaussian())
                                .limit(20)
                                .toArray()));
            }
            double sixth = Math.exp(0.2 * random.nextGaussian() + 0.1 * random.nextGaussian());
            inside += ErrorTables.of(rows).entries().get(0).factors(5).contains(sixth) ? 1 : 0;
        }

        assertThat(100.0 * inside / trials).isBetween(75.0, 85.0);
    }

    @Test
    void aProfileOfAnotherClusterIsNeverSurerThanOneOfYourOwn() {
        List<ScoredRow> rows = Stream.of(
                        cluster("a", 8, -0.5, 0.5),
                        cluster("b", 8, -0.5, 0.5),
                        cluster("c", Basis.TUNED, 8, -0.1, 0.1),
                        cluster("d", Basis.TUNED, 8, -0.1, 0.1))
                .flatMap(List::stream)
                .toList();

        ErrorTable.Entry builtIn = ErrorTables.of(rows)
                .find(RunKind.COLLECTIVE, Basis.BORROWED, new ErrorTable.Scope("rc", 8, 8, 8))
                .orElseThrow();

        assertThat(builtIn.basis()).isEqualTo(Basis.TUNED);
        assertThat(builtIn.high()).isCloseTo(Math.exp(0.5), within(0.001));
    }

    @Test
    void oneClusterGivesNoEntryAndMoreNodesNeverNarrowOne() {
        List<ScoredRow> rows = new ArrayList<>(cluster("a", 8, -0.5, 0.5));
        assertThat(ErrorTables.of(rows).entries()).isEmpty();

        Stream.of(cluster("b", 8, -0.5, 0.5), cluster("a", 64, -0.1, 0.7), cluster("b", 128, -0.1, 0.7))
                .forEach(rows::addAll);
        ErrorTable.Entry large = ErrorTable.parse(ErrorTables.csv(ErrorTables.of(rows)))
                .entries()
                .get(1);

        assertThat(large.mostNodes()).as("as far as two clusters go").isEqualTo(64);
        assertThat(large.low()).isCloseTo(Math.exp(-0.5), within(0.001));
        assertThat(large.high()).isCloseTo(Math.exp(0.7), within(0.001));
    }
}

package io.fabricbench.analysis.study;

import io.fabricbench.experiment.range.Basis;
import io.fabricbench.experiment.range.ErrorTable;
import io.fabricbench.experiment.range.RunKind;
import io.fabricbench.experiment.range.SizeBand;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the product's table of errors from scored rows. docs/ranges.md explains each step. */
final class ErrorTables {
    /** The first count of nodes in each band of scale. */
    private static final List<Long> BANDS = List.of(1L, 2L, 3L, 33L);

    /** One cluster cannot show how clusters differ. */
    private static final int LEAST_CLUSTERS = 2;

    private record Weighted(double value, double weight) {}

    private ErrorTables() {}

    static ErrorTable of(List<ScoredRow> rows) {
        List<ErrorTable.Entry> entries = new ArrayList<>();
        for (RunKind kind : RunKind.values()) {
            for (SizeBand sizes : kind == RunKind.NCCL ? List.of(SizeBand.values()) : List.of(SizeBand.ALL)) {
                List<ErrorTable.Entry> surer = byScale(kind, Basis.TUNED, sizes, rows, List.of());
                for (Basis basis : Basis.values()) {
                    List<ErrorTable.Entry> own = byScale(kind, basis, sizes, rows, surer);
                    entries.addAll(own);
                    surer.addAll(own);
                }
            }
        }
        entries.sort(Comparator.comparing(ErrorTable.Entry::kind).thenComparing(ErrorTable.Entry::basis));
        return new ErrorTable(entries);
    }

    /**
     * Neither more nodes nor knowing less of the cluster makes the model surer.
     *
     * @param surer the entries of the stronger bases, and the errors of the {@code tuned} rows, which are fits
     */
    private static List<ErrorTable.Entry> byScale(
            RunKind kind, Basis basis, SizeBand sizes, List<ScoredRow> rows, List<ErrorTable.Entry> surer) {
        List<ErrorTable.Entry> entries = new ArrayList<>();
        for (long band : BANDS) {
            Collection<List<ScoredRow>> clusters = rows.stream()
                    .filter(row -> row.kind() == kind && row.basis() == basis && band(row) == band)
                    .filter(row -> sizes.holds(row.sizeBytes()) && row.mayHaveRange())
                    // An experiment on one node always counts as borrowed.
                    .filter(row -> row.nodes() > 1 || basis.compareTo(Basis.BORROWED) >= 0)
                    .collect(Collectors.groupingBy(ScoredRow::cluster, TreeMap::new, Collectors.toList()))
                    .values();
            if (clusters.size() >= LEAST_CLUSTERS) {
                List<ErrorTable.Entry> narrower = Stream.concat(entries.stream(), surer.stream())
                        .filter(other ->
                                other.fromNodes() == band || (other.fromNodes() > 1 && other.fromNodes() < band))
                        .toList();
                entries.add(entry(kind, basis, sizes, band, clusters, narrower));
            }
        }
        return entries;
    }

    /** There are too few training steps to divide by scale. */
    private static long band(ScoredRow row) {
        return row.kind() == RunKind.TRAINING
                ? 1
                : BANDS.stream().filter(first -> first <= row.nodes()).reduce(1L, Math::max);
    }

    /** @param narrower entries whose ranges this one must hold */
    private static ErrorTable.Entry entry(
            RunKind kind,
            Basis basis,
            SizeBand sizes,
            long band,
            Collection<List<ScoredRow>> clusters,
            List<ErrorTable.Entry> narrower) {
        List<ScoredRow> all = clusters.stream().flatMap(List::stream).toList();
        List<Weighted> errors = clusters.stream()
                .flatMap(rows -> rows.stream()
                        .map(row -> new Weighted(Math.log(row.factor()), 1.0 / rows.size() / clusters.size())))
                .sorted(Comparator.comparingDouble(Weighted::value))
                .toList();
        double median = quantile(errors, 0.5);
        double widening = widening(clusters, errors);
        double low = Math.exp(median + widening * (quantile(errors, 0.1) - median));
        double high = Math.exp(median + widening * (quantile(errors, 0.9) - median));
        return new ErrorTable.Entry(
                kind,
                basis,
                sizes,
                band,
                mostNodes(band, clusters),
                all.stream().mapToLong(ScoredRow::ranks).max().orElseThrow(),
                all.stream().mapToLong(ScoredRow::sizeBytes).max().orElseThrow(),
                all.stream().map(ScoredRow::hardware).distinct().sorted().toList(),
                clusters.size(),
                all.size(),
                narrower.stream().mapToDouble(ErrorTable.Entry::low).reduce(Math.min(low, 1), Math::min),
                narrower.stream().mapToDouble(ErrorTable.Entry::high).reduce(Math.max(high, 1), Math::max),
                clusters.stream()
                        .mapToDouble(rows -> rows.get(0).fitPercent())
                        .average()
                        .orElseThrow());
    }

    /** The last band has no end, so one cluster's largest runs must not carry it further than a second cluster's. */
    private static long mostNodes(long band, Collection<List<ScoredRow>> clusters) {
        return clusters.stream()
                .map(rows -> rows.stream().mapToLong(ScoredRow::nodes).max().orElseThrow())
                .sorted(Comparator.reverseOrder())
                .skip(band == BANDS.get(BANDS.size() - 1) ? LEAST_CLUSTERS - 1 : 0)
                .findFirst()
                .orElseThrow();
    }

    private static double quantile(List<Weighted> sorted, double share) {
        double below = 0;
        for (Weighted each : sorted) {
            below += each.weight();
            if (below >= share - 1e-9) {
                return each.value();
            }
        }
        throw new IllegalArgumentException("the weights add up to " + below);
    }

    /**
     * A new cluster strays further from the mean of k clusters than they do themselves: the variance between clusters
     * must be multiplied by (k + 1) ÷ (k − 1). This is what that does to the standard deviation of all the errors.
     */
    private static double widening(Collection<List<ScoredRow>> clusters, List<Weighted> errors) {
        double mean = errors.stream()
                .mapToDouble(error -> error.weight() * error.value())
                .sum();
        double total = errors.stream()
                .mapToDouble(error -> error.weight() * Math.pow(error.value() - mean, 2))
                .sum();
        double between = clusters.stream()
                .mapToDouble(rows -> rows.stream()
                        .mapToDouble(row -> Math.log(row.factor()))
                        .average()
                        .orElseThrow())
                .map(own -> Math.pow(own - mean, 2))
                .average()
                .orElseThrow();
        return total == 0 ? 1 : Math.sqrt(1 + 2 * between / (clusters.size() - 1) / total);
    }

    static String csv(ErrorTable table) {
        return """
                # The model's errors on real clusters, as factors on an emulated time. docs/ranges.md gives the method.
                # The command in docs/validation.md writes this file. Never edit it.
                kind,basis,sizes,from_nodes,most_nodes,most_ranks,largest_bytes,hardware,clusters,rows,low,high,fit_percent
                """
                + table.entries().stream()
                        .map(entry -> String.format(
                                Locale.ROOT,
                                "%s,%s,%s,%d,%d,%d,%d,%s,%d,%d,%.3f,%.3f,%.1f\n",
                                entry.kind().key(),
                                entry.basis().key(),
                                entry.sizes().key(),
                                entry.fromNodes(),
                                entry.mostNodes(),
                                entry.mostRanks(),
                                entry.largestBytes(),
                                String.join(" ", entry.hardware()),
                                entry.clusters(),
                                entry.rows(),
                                entry.low(),
                                entry.high(),
                                entry.fitPercent()))
                        .collect(Collectors.joining());
    }
}

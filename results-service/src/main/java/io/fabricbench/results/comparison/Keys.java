package io.fabricbench.results.comparison;

import static io.fabricbench.runtime.grpc.Replies.refusal;

import io.fabricbench.experiment.document.Names;
import io.fabricbench.results.digest.Outline;
import io.fabricbench.results.sweep.Dimension;
import io.fabricbench.results.sweep.Grouping;
import io.fabricbench.results.sweep.Level;
import io.fabricbench.results.sweep.Sweep;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which keys the sides' points must agree in. A key that only one side varies is not among them: each of its values
 * is held against the other side.
 */
final class Keys {
    /** Seeds are repeats, and the sizes of a swept list are matched one by one. */
    private static final Set<String> NEVER = Set.of(Dimension.SEED, Dimension.SIZE_LISTS);
    /** Keys that come with values of other keys, which may then differ between the sides. */
    private static final Set<String> LEADING = Set.of(Dimension.CASE, Source.BENCHMARK);

    /** One side's rows that have the metric or may yet, and its dimensions by their part in the match. */
    @SuppressWarnings("ArrayRecordComponent") // Parts are never compared.
    record Part(Side side, int[] rows, List<Dimension> matched, List<Dimension> own) {
        Part(Side side, double[] figures) {
            this(
                    side,
                    Sweep.keep(side.rows(), row -> !side.sweep.hasPoint(row) || !Double.isNaN(figures[row])),
                    new ArrayList<>(),
                    new ArrayList<>());
        }

        boolean varies(@Nullable Dimension dimension) {
            return dimension != null && dimension.levelsIn(rows).size() > 1;
        }

        Set<String> ids(Dimension dimension) {
            return dimension.levelsIn(rows).stream().map(Level::id).collect(Collectors.toSet());
        }

        List<Dimension> all() {
            return Stream.concat(matched.stream(), own.stream()).toList();
        }
    }

    final Part baseline;
    final Part candidate;

    Keys(Side baselineSide, Side candidateSide, String metric) {
        baseline = new Part(baselineSide, baselineSide.sweep.column(metric));
        candidate = new Part(candidateSide, candidateSide.sweep.column(metric));
        Stream.of(baselineSide, candidateSide)
                .flatMap(side -> side.sweep.dimensions().stream())
                .map(Dimension::key)
                .distinct()
                .filter(key -> !NEVER.contains(key))
                .sorted(Comparator.comparingInt(key -> LEADING.contains(key) ? 0 : isOfPoints(key) ? 2 : 1))
                .forEachOrdered(this::consider);
        for (Part part : List.of(baseline, candidate)) {
            part.own()
                    .addAll(Grouping.of(part.rows(), part.matched())
                            .independent(part.side().sweep.varying().stream()
                                    .filter(each -> !NEVER.contains(each.key()))
                                    .toList()));
        }
        if (!baseline.own().isEmpty() && !candidate.own().isEmpty()) {
            Dimension loose = baseline.own().get(0);
            throw refusal(
                    Status.INVALID_ARGUMENT,
                    "The baseline varies in %s and the candidate in %s, so their points do not pair up. Narrow one side, as with %s."
                            .formatted(
                                    names(baseline.own()),
                                    names(candidate.own()),
                                    Names.quoted("baseline." + loose.key() + "="
                                            + loose.levelsIn(baseline.rows())
                                                    .get(0)
                                                    .id())));
        }
    }

    /** The matched keys in which the sides have no value in common. */
    List<String> disjoint() {
        return IntStream.range(0, baseline.matched().size())
                .filter(at -> Collections.disjoint(
                        baseline.ids(baseline.matched().get(at)),
                        candidate.ids(candidate.matched().get(at))))
                .mapToObj(at -> baseline.matched().get(at).key())
                .toList();
    }

    private void consider(String key) {
        Dimension ofBaseline = dimension(baseline, candidate, key);
        Dimension ofCandidate = dimension(candidate, baseline, key);
        if (ofBaseline != null && ofCandidate != null && matches(key, ofBaseline, ofCandidate)) {
            baseline.matched().add(ofBaseline);
            candidate.matched().add(ofCandidate);
        }
    }

    private boolean matches(String key, Dimension ofBaseline, Dimension ofCandidate) {
        if (isOfPoints(key)) {
            boolean contrasted = baseline.side().names(key)
                    && candidate.side().names(key)
                    && !(baseline.varies(ofBaseline) && candidate.varies(ofCandidate));
            return !contrasted || baseline.ids(ofBaseline).equals(candidate.ids(ofCandidate));
        }
        if (baseline.side().pins(key) || candidate.side().pins(key)) {
            return false;
        }
        if (key.equals(Dimension.CASE) && Collections.disjoint(baseline.ids(ofBaseline), candidate.ids(ofCandidate))) {
            return false;
        }
        return splits(baseline, ofBaseline) || splits(candidate, ofCandidate);
    }

    private static boolean splits(Part part, Dimension dimension) {
        return Grouping.of(
                        part.rows(),
                        part.matched().stream()
                                .filter(each -> LEADING.contains(each.key()))
                                .toList())
                .isSplitBy(dimension);
    }

    /** A measurement holds whatever benchmarks its file did, so an experiment picks its own, swept or not. */
    private static @Nullable Dimension dimension(Part part, Part other, String key) {
        Dimension swept = part.side().sweep.dimension(key);
        boolean picks = other.side().source.measured()
                && !part.side().source.measured()
                && Source.MEASURED_PATHS.contains(key)
                && other.varies(other.side().sweep.dimension(key));
        return swept == null && picks ? part.side().source.resolved(key) : swept;
    }

    private static boolean isOfPoints(String key) {
        return key.equals(Outline.SIZE) || key.equals(Outline.JOB);
    }

    private static String names(List<Dimension> dimensions) {
        return dimensions.stream().map(each -> "`" + each.key() + "`").collect(Collectors.joining(" and "));
    }
}

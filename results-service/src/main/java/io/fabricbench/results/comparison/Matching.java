package io.fabricbench.results.comparison;

import static java.util.Objects.requireNonNull;

import io.fabricbench.results.digest.Outline;
import io.fabricbench.results.sweep.Dimension;
import io.fabricbench.results.sweep.Grouping;
import io.fabricbench.results.sweep.Level;
import io.fabricbench.results.sweep.Sweep;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pairs of points, curve by curve and along each curve, and the points that found no partner. */
final class Matching {
    final Keys keys;
    /** The key along which curves run; null if no number varies. */
    final @Nullable Dimension x;

    final List<Pair> pairs = new ArrayList<>();

    /** The side that may have several points for one of the other's. */
    private final Keys.Part leading;

    private final List<Dimension> ofCurve;
    private final List<Sample> leadingUnmatched = new ArrayList<>();
    private final List<Sample> otherUnmatched;

    Matching(Keys keys, String metric, double confidence) {
        this.keys = keys;
        leading = keys.baseline.own().isEmpty() ? keys.candidate : keys.baseline;
        Keys.Part other = leadsCandidate() ? keys.baseline : keys.candidate;
        x = leading.all().stream()
                .filter(each -> each.numeric() && leading.varies(each))
                .max(Comparator.comparing((Dimension each) -> each.key().equals(Outline.SIZE) && each.withinRun())
                        .thenComparing(leading.matched()::contains)
                        .thenComparingInt(each -> each.levelsIn(leading.rows()).size()))
                .orElse(null);
        ofCurve = leading.all().stream().filter(each -> each != x).toList();

        Map<List<String>, Sample> partners = new LinkedHashMap<>();
        samples(other, other.matched(), metric).forEach(sample -> partners.put(place(other, sample), sample));
        BitSet taken = new BitSet();
        for (Sample sample : samples(
                leading, Stream.concat(ofCurve.stream(), Stream.ofNullable(x)).toList(), metric)) {
            Sample partner = partners.get(place(leading, sample));
            if (partner == null) {
                leadingUnmatched.add(sample);
            } else {
                taken.set(partner.row());
                pairs.add(
                        leadsCandidate()
                                ? new Pair(partner, sample, confidence)
                                : new Pair(sample, partner, confidence));
            }
        }
        otherUnmatched = partners.values().stream()
                .filter(sample -> !taken.get(sample.row()))
                .toList();
    }

    List<Sample> unmatched(Keys.Part part) {
        return part.side() == leading.side() ? leadingUnmatched : otherUnmatched;
    }

    /** A pair's value of every key, matched or not. */
    Map<String, Object> parameters(Pair pair) {
        return values(leading.all(), row(pair));
    }

    /** The same but for {@link #x}. */
    Map<String, Object> curve(Pair pair) {
        return values(ofCurve, row(pair));
    }

    boolean onOneCurve(Pair a, Pair b) {
        return ofCurve.stream().allMatch(each -> each.at(row(a)) == each.at(row(b)));
    }

    Level xOf(Pair pair) {
        return requireNonNull(x).level(row(pair));
    }

    static Map<String, Object> values(List<Dimension> dimensions, int row) {
        Map<String, Object> values = new LinkedHashMap<>();
        dimensions.forEach(each -> values.put(each.key(), each.level(row).value()));
        return values;
    }

    private boolean leadsCandidate() {
        return keys.baseline.own().isEmpty();
    }

    private int row(Pair pair) {
        return (leadsCandidate() ? pair.candidate : pair.baseline).row();
    }

    private static List<String> place(Keys.Part part, Sample sample) {
        return part.matched().stream()
                .map(each -> each.level(sample.row()).id())
                .toList();
    }

    private static List<Sample> samples(Keys.Part part, List<Dimension> dimensions, String metric) {
        Sweep sweep = part.side().sweep;
        double[] figures = sweep.column(metric);
        List<Sample> samples = new ArrayList<>();
        for (int[] rows : Grouping.of(Sweep.keep(part.rows(), sweep::hasPoint), dimensions)
                .groups()) {
            // A size or a value that is listed twice is the same run again, and no repeat.
            LongOpenHashSet seeds = new LongOpenHashSet(rows.length);
            int[] repeats = Sweep.keep(
                    rows,
                    row -> part.side().source.measured()
                            || seeds.add(sweep.run(row).seed()));
            samples.add(Sample.of(
                    rows[0],
                    Arrays.stream(repeats).mapToDouble(row -> figures[row]).toArray()));
        }
        return samples;
    }
}

package io.fabricbench.results.comparison;

import static java.util.Objects.requireNonNull;

import io.fabricbench.experiment.json.Fields;
import io.fabricbench.results.digest.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where the lead changes sides along a curve. */
final class Crossovers {
    /** Curves that run together part by less than this now and then, and nobody would call that a lead. */
    private static final double LEAST_LEAD = 0.005;

    private Crossovers() {}

    static List<Map<String, Object>> of(Matching matching, int direction) {
        List<Map<String, Object>> found = new ArrayList<>();
        List<Pair> pairs = matching.x == null ? List.of() : matching.pairs;
        int last = -1;
        for (int at = 0; at < pairs.size(); at++) {
            Pair pair = pairs.get(at);
            if (pair.withinNoise() || Math.abs(lead(pair)) < LEAST_LEAD) {
                continue;
            }
            if (last >= 0 && pairs.get(last).sign() != pair.sign() && matching.onOneCurve(pairs.get(last), pair)) {
                found.add(new Fields()
                        .with("parameters", matching.curve(pair))
                        .with("from", matching.xOf(pairs.get(last)).value())
                        .with("to", matching.xOf(pair).value())
                        .with("estimate", estimate(matching, pairs.subList(last, at + 1)))
                        .with("becomes", Pair.change(pair.sign(), direction))
                        .map());
            }
            last = at;
        }
        return found;
    }

    /** The candidate's excess, as a share of the two figures' mean. */
    private static double lead(Pair pair) {
        double sum = Math.abs(pair.candidate.mean()) + Math.abs(pair.baseline.mean());
        return sum == 0 ? 0 : 2 * (pair.candidate.mean() - pair.baseline.mean()) / sum;
    }

    /** Interpolates between the neighbours where the first lead ends: for sizes, on a logarithmic axis. */
    private static double estimate(Matching matching, List<Pair> span) {
        int after = 1;
        while (span.get(after).sign() == span.get(0).sign()) {
            after++;
        }
        double from = matching.xOf(span.get(after - 1)).number();
        double to = matching.xOf(span.get(after)).number();
        double share = lead(span.get(after - 1)) / (lead(span.get(after - 1)) - lead(span.get(after)));
        boolean sizes = requireNonNull(matching.x).key().equals(Outline.SIZE) && from > 0;
        return sizes ? Math.rint(from * Math.pow(to / from, share)) : from + (to - from) * share;
    }
}

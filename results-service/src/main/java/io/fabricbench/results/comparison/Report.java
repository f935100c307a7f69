package io.fabricbench.results.comparison;

import static io.fabricbench.runtime.grpc.Replies.refusal;

import io.fabricbench.experiment.document.Names;
import io.fabricbench.experiment.json.Fields;
import io.fabricbench.experiment.quantity.Amounts;
import io.fabricbench.protocol.v1.CompareQuery;
import io.fabricbench.results.sweep.Dimension;
import io.fabricbench.results.sweep.Metrics;
import io.fabricbench.results.sweep.SweptRun;
import io.grpc.Status;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison as the REST API gives it. */
final class Report {
    private static final int MOST_LISTED = 200;
    private static final List<String> VERDICTS = List.of("better", "worse", "higher", "lower", "same", "within_noise");

    private final CompareQuery query;
    private final List<String> shared;
    private final String metric;
    private final int direction;
    private final Matching matching;

    Report(Side baseline, Side candidate, CompareQuery query) {
        this.query = query;
        List<String> ofBaseline = baseline.sweep.metrics(baseline.rows());
        List<String> ofCandidate = candidate.sweep.metrics(candidate.rows());
        shared = ofBaseline.stream().filter(ofCandidate::contains).toList();
        metric = metric(
                query.getMetric(),
                Stream.concat(ofBaseline.stream(), ofCandidate.stream())
                        .distinct()
                        .toList());
        direction = Metrics.direction(metric);
        matching = new Matching(new Keys(baseline, candidate, metric), metric, query.getConfidence());
    }

    Map<String, Object> toJson() {
        Differences differences = new Differences(matching);
        List<Map<String, Object>> crossovers = Crossovers.of(matching, direction);
        long end = (long) query.getOffset() + query.getLimit();
        return new Fields()
                .with("baseline", side(matching.keys.baseline))
                .with("candidate", side(matching.keys.candidate))
                .with("metric", metric)
                .with("unit", Metrics.unit(metric))
                .with("better", direction == 0 ? null : direction > 0 ? "higher" : "lower")
                .with(
                        "metrics",
                        shared.stream()
                                .map(key -> new Fields()
                                        .with("key", key)
                                        .with("main", Metrics.isMain(key))
                                        .map())
                                .toList())
                .with("confidence", query.getConfidence())
                .with("keys", keys())
                .with("x", matching.x == null ? null : matching.x.key())
                .with("warnings", Warnings.of(matching, metric, differences))
                .with(
                        "summary",
                        summary()
                                .with("crossovers", crossovers.size())
                                .with("differences", differences.paths().size())
                                .map())
                .with("differences", differences.toJson(MOST_LISTED))
                .with("crossovers", crossovers.stream().limit(MOST_LISTED).toList())
                .with(
                        "points",
                        matching.pairs.stream()
                                .skip(query.getOffset())
                                .limit(query.getLimit())
                                .map(this::point)
                                .toList())
                .with("next", end < matching.pairs.size() ? String.valueOf(end) : null)
                .map();
    }

    /** By default a main result: a counter that latency and bandwidth runs share would compare nothing of interest. */
    private String metric(String asked, List<String> known) {
        if (asked.isEmpty()) {
            return Stream.concat(shared.stream().filter(Metrics::isMain), known.stream())
                    .findFirst()
                    .orElse(Metrics.LATENCY);
        }
        if (!known.isEmpty() && !known.contains(asked)) {
            throw refusal(
                    Status.INVALID_ARGUMENT,
                    "`metric`: neither side has " + Names.quoted(asked) + "; " + Names.mend(asked, known));
        }
        return asked;
    }

    private Map<String, Object> side(Keys.Part part) {
        Side side = part.side();
        List<SweptRun> runs = side.runs();
        long succeeded = runs.stream().filter(run -> !run.hash().isEmpty()).count();
        long failed = runs.stream().filter(SweptRun::failed).count();
        List<Sample> unmatched = matching.unmatched(part);
        return new Fields()
                .with("id", side.source.id())
                .with("kind", side.source.measured() ? "measurement" : "experiment")
                .with("name", side.source.name())
                .with("filters", side.filters())
                .with("model_versions", side.modelVersions())
                .with("succeeded_runs", succeeded)
                .with("failed_runs", failed)
                .with("unfinished_runs", runs.size() - succeeded - failed)
                .with("unmatched_count", unmatched.size())
                .with(
                        "unmatched",
                        unmatched.stream()
                                .limit(MOST_LISTED)
                                .map(sample -> Matching.values(part.all(), sample.row()))
                                .toList())
                .map();
    }

    private List<Map<String, Object>> keys() {
        Keys.Part baseline = matching.keys.baseline;
        Keys.Part candidate = matching.keys.candidate;
        return Stream.of(
                        keys(baseline, baseline.matched(), "both"),
                        keys(baseline, baseline.own(), "baseline"),
                        keys(candidate, candidate.own(), "candidate"))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Map<String, Object>> keys(Keys.Part part, List<Dimension> dimensions, String side) {
        return dimensions.stream()
                .map(each -> new Fields()
                        .with("key", each.key())
                        .with("unit", Amounts.unitName(part.side().unit(each.key())))
                        .with("side", side)
                        .map())
                .toList();
    }

    private Fields summary() {
        Map<String, Long> counts = matching.pairs.stream()
                .collect(Collectors.groupingBy(pair -> pair.verdict(direction), Collectors.counting()));
        DoubleSummaryStatistics logs = matching.pairs.stream()
                .map(Pair::ratio)
                .filter(ratio -> ratio != null && ratio > 0)
                .mapToDouble(Math::log)
                .summaryStatistics();
        Fields summary = new Fields().with("points", matching.pairs.size());
        VERDICTS.forEach(verdict -> summary.with(verdict, counts.getOrDefault(verdict, 0L)));
        // Leaving out the points that have no ratio would flatter one side.
        boolean whole = logs.getCount() > 0 && logs.getCount() == matching.pairs.size();
        return summary.with("geometric_mean_ratio", whole ? Math.exp(logs.getAverage()) : null);
    }

    private Map<String, Object> point(Pair pair) {
        Pair.Interval interval = pair.interval();
        return new Fields()
                .with("parameters", matching.parameters(pair))
                .with("baseline", figure(pair.baseline, matching.keys.baseline.side()))
                .with("candidate", figure(pair.candidate, matching.keys.candidate.side()))
                .with("ratio", pair.ratio())
                .with("ratio_low", interval == null ? null : interval.low())
                .with("ratio_high", interval == null ? null : interval.high())
                .with("p_value", pair.pValue())
                .with("significant", pair.pValue() == null ? null : !pair.withinNoise())
                .with("verdict", pair.verdict(direction))
                .map();
    }

    private static Map<String, Object> figure(Sample sample, Side side) {
        return new Fields()
                .with("mean", sample.mean())
                .with("min", sample.min())
                .with("max", sample.max())
                .with("count", sample.count())
                .with("run", side.sweep.run(sample.row()).index())
                .with("point", side.sweep.point(sample.row()))
                .map();
    }
}

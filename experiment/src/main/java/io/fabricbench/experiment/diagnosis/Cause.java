package io.fabricbench.experiment.diagnosis;

import io.fabricbench.experiment.diagnosis.Suspect.Kind;
import io.fabricbench.experiment.json.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A suspect that has been emulated.
 *
 * @param errorPercent the weighted mean of how far the figures are from the emulated ones
 * @param explains whether the figures lie within the spread of systems that have this fault
 */
record Cause(Suspect suspect, double errorPercent, boolean explains) {
    /** TCP stacks differ far more than adapters do, and most are slower than the model's. */
    private static final int SOCKETS_SPREAD = 4;

    /** @param emulated the suspect's value for each figure */
    static Cause of(Suspect suspect, List<Figure> figures, List<Double> emulated) {
        boolean explains = IntStream.range(0, figures.size())
                .allMatch(i -> allows(suspect.kind(), figures.get(i), emulated.get(i)));
        return new Cause(suspect, errorPercent(figures, emulated), explains);
    }

    static double errorPercent(List<Figure> figures, List<Double> emulated) {
        double sum = 0;
        double weights = 0;
        for (int i = 0; i < figures.size(); i++) {
            Figure figure = figures.get(i);
            sum += figure.gauge().weight * Math.abs(Math.log(figure.speedOver(emulated.get(i))));
            weights += figure.gauge().weight;
        }
        return 100 * Math.expm1(sum / weights);
    }

    private static boolean allows(Kind kind, Figure figure, double emulated) {
        if (kind == Kind.SAME_NODE) {
            // Caches, which the model lacks, let shared memory give almost any bandwidth.
            return !figure.isLatency() || figure.impossible();
        }
        double speed = figure.speedOver(emulated);
        boolean overSockets = kind == Kind.SOCKETS && !figure.counterpart().isVerbs();
        double least = Math.pow(figure.gauge().least, overSockets ? SOCKETS_SPREAD : 1);
        // Else a figure just beyond the healthy spread would be explained by whatever nudged it.
        boolean closesMostOfTheGap = Math.abs(Math.log(speed)) <= Math.abs(Math.log(figure.speed())) / 2;
        return speed <= figure.gauge().most
                && (speed >= least || !figure.decides())
                && (closesMostOfTheGap || !figure.isAmiss());
    }

    /**
     * @param setting the overrides under which the profile was emulated, besides the user's
     * @param curves its value for each measured point, or nothing
     */
    Map<String, Object> toJson(Map<String, String> setting, List<List<Double>> curves) {
        Map<String, String> set = new LinkedHashMap<>(suspect.set());
        if (suspect.kind() != Kind.SAME_NODE) {
            set.putAll(setting);
        }
        return new Fields()
                .with("kind", suspect.kind().name().toLowerCase(Locale.ROOT))
                .with("message", Verdict.sentence(suspect.message()))
                .with("set", set)
                .with("error_percent", Math.round(10 * errorPercent) / 10.0)
                .with("explains", explains)
                .with("confirm", suspect.confirm())
                .with(
                        "curves",
                        curves.stream()
                                .map(curve ->
                                        curve.stream().map(Diagnosis::rounded).toList())
                                .toList())
                .map();
    }
}

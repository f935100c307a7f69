package io.fabricbench.experiment.range;

import io.fabricbench.emulator.flow.FlowLimits;
import io.fabricbench.emulator.workload.Results;
import io.fabricbench.emulator.workload.osu.Settling;
import io.fabricbench.emulator.workload.training.Models;
import io.fabricbench.experiment.document.KeyPaths;
import io.fabricbench.experiment.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each point of one run its ranges, or the reason why it has none. */
public final class Ranges {
    /** The key under which {@link ProfileFit#attachTo} adds to a run. It is no parameter of the run. */
    public static final String RUN_KEY = "fit";

    private static final String APPLICATION = "application";
    private static final String HALO = "halo";

    /** A halo, or a training step's transfer, joins far fewer nodes than the job has. It takes the errors on this many at most. */
    private static final long GROUP_NODES = 16;

    /** A layer's activations and a bucket of gradients are about this large, or larger. */
    private static final long TRAINING_TRANSFER_BYTES = 64 << 20;

    private final ErrorTable table;
    private final Map<String, Object> run;
    private final String workload;
    private final long nodes;
    private final long ranks;
    private final @Nullable RunKind kind;
    private final @Nullable Standing standing;

    /** @param run a resolved run, as the emulator reads it */
    public Ranges(ErrorTable table, Map<String, Object> run) {
        this.table = table;
        this.run = run;
        workload = text("workload.kind");
        long gpus = count("system.gpu.count", 1);
        if (RunKind.of(workload, 0).equals(Optional.of(RunKind.TRAINING))) {
            ranks = Stream.of("tensor", "context", "pipeline", "data")
                    .mapToLong(degree -> count("workload.parallel." + degree, 1))
                    .reduce(1, (a, b) -> a * b);
            nodes = (ranks + gpus - 1) / gpus;
        } else {
            nodes = count("workload.nodes", at("workload.placement") instanceof List<?> hosts ? hosts.size() : 2);
            ranks = nodes * count("workload.ranks_per_node", gpus);
        }
        kind = workload.equals(APPLICATION)
                ? RunKind.COLLECTIVE
                : RunKind.of(workload, ranks).orElse(null);
        standing = Standing.of(run).orElse(null);
    }

    /** The point with its ranges, each after its figure, and with their note. */
    public Map<String, Object> addTo(Map<String, Object> point) {
        if (kind == null) {
            return without(point, "`%s` runs have not been compared with enough real clusters".formatted(workload));
        }
        ErrorTable.Scope scope = new ErrorTable.Scope(
                text(kind == RunKind.TRAINING ? "system.gpu.kind" : "system.transport.kind"), nodes, ranks, (long)
                        number(point.get(Results.SIZE.key())));
        if (standing == null && table.find(kind, Basis.FITTED, scope).isEmpty()) {
            // No profile would give this run a range, so advice to calibrate would mislead.
            return without(point, table.whyNone(kind, Basis.FITTED, scope));
        }
        if (standing == null) {
            return without(
                    point,
                    "the profile states no fit to whole curves between two nodes; `calibrate` makes one that does");
        }
        OptionalDouble fit = standing.fitPercent(kind);
        if (fit.isEmpty()) {
            return without(point, "the profile was fitted to no %s benchmark".formatted(kind.library()));
        }
        String unlike = unlikeAnyMeasurement(point, standing);
        if (unlike != null) {
            return without(point, unlike);
        }
        Basis basis = standing.basis(kind, nodes, ranks);
        ErrorTable.Entry entry = table.find(kind, basis, scope).orElse(null);
        if (entry == null) {
            return without(point, table.whyNone(kind, basis, scope));
        }
        String note = "The range comes from the errors of %s on %d real clusters, %s."
                .formatted(kind.words(), entry.clusters(), entry.basis().words());
        if (kind == RunKind.TRAINING) {
            return with(point, ofTraining(point, entry.factors(0), standing), note);
        }
        FigureRange factors = entry.factors(fit.getAsDouble());
        return workload.equals(APPLICATION)
                ? with(point, ofApplication(point, factors, standing), note + " Computing times are taken as given.")
                : with(point, factors, note);
    }

    /** What sets a point apart from every run that was validated, whatever its scale. */
    private @Nullable String unlikeAnyMeasurement(Map<String, Object> point, Standing stands) {
        Object bottleneck = point.get(Results.BOTTLENECK.key());
        if (stands.farChange() != null) {
            return "`%s` is far from the value that the profile was fitted with".formatted(stands.farChange());
        }
        List<?> warnings = point.get(Results.WARNINGS.key()) instanceof List<?> given ? given : List.of();
        if (warnings.stream().anyMatch(FlowLimits::isBlindSpot)) {
            return "the run met something that the flow model follows badly, as its warning says";
        }
        if (warnings.stream().anyMatch(Settling::saysUnsettled)) {
            return "the figure has not settled, as its warning says";
        }
        String what = null;
        if (at("faults") instanceof List<?> faults && !faults.isEmpty()) {
            what = "with faults";
        } else if ("recovery".equals(bottleneck)) {
            what = "that waits for lost packets";
        } else if ("fabric".equals(bottleneck) && (stands.recabled() || !isNonBlocking())) {
            what = "that congestion limits on such a fabric";
        } else if (Boolean.TRUE.equals(at("system.fabric.switch.reduction"))) {
            what = "with reduction in the switches";
        } else if (at("workload.datatype") != null || at("workload.receive_datatype") != null) {
            what = "with a derived datatype";
        } else if (at("workload.grid") != null && kind == RunKind.NCCL) {
            what = "in sub-communicators";
        } else if ("gpu".equals(at("workload.memory"))) {
            what = "with MPI's buffers on GPUs";
        } else if (count("workload.model.experts", 1) > 1 || Models.hasExperts(text("workload.model"))) {
            what = "with experts";
        } else if (Boolean.TRUE.equals(at("workload.flash_attention"))
                && text("system.gpu.kind").equals("a100")) {
            what = "with flash attention on the A100";
        } else if (isSkewed(at("workload.steps"))) {
            what = "with a skewed alltoallv, which is an incast,";
        }
        return what == null ? null : "no run " + what + " has been validated on a real cluster";
    }

    private static boolean isSkewed(@Nullable Object steps) {
        return Json.mappings(steps).stream()
                .anyMatch(step -> number(step.get("skew")) > 0 || isSkewed(step.get("steps")));
    }

    private boolean isNonBlocking() {
        return Set.of("auto", "single_switch", "fat_tree").contains(text("system.fabric.topology.kind"))
                && number(at("system.fabric.topology.oversubscription")) <= 1
                && at("system.fabric.topology.uplinks") == null
                && at("system.fabric.topology.uplink_rate") == null;
    }

    /**
     * Only the communication is in doubt, and a halo as much as the exchange benchmarks are. Where steps overlap, slower
     * messages may also stop hiding behind the computing.
     */
    private FigureRange ofApplication(Map<String, Object> point, FigureRange factors, Standing stands) {
        boolean hasHalo = point.get(Results.BREAKDOWN.key()) instanceof Map<?, ?> parts && parts.containsKey(HALO);
        FigureRange halo = hasHalo ? widened(factors, RunKind.EXCHANGE, 0, 1, stands) : factors;
        double inHalo = share(point, HALO);
        double inRest = 1 - share(point, "compute") - inHalo;
        boolean overlaps =
                Json.mappings(at("workload.steps")).stream().anyMatch(step -> "parallel".equals(step.get("kind")));
        return new FigureRange(
                1 + inHalo * (halo.low() - 1) + inRest * (factors.low() - 1),
                overlaps ? halo.high() : 1 + inHalo * (halo.high() - 1) + inRest * (factors.high() - 1));
    }

    /** The measured steps hardly test the network, so NCCL's errors on the exposed transfers widen their range. */
    private FigureRange ofTraining(Map<String, Object> point, FigureRange factors, Standing stands) {
        double exposed = Stream.of("tensor", "context", "data")
                .mapToDouble(part -> share(point, part))
                .sum();
        return widened(factors, RunKind.NCCL, TRAINING_TRANSFER_BYTES, exposed, stands);
    }

    /** Stretches some factors to hold the errors of another kind of run, on a share of the time, if the table has them. */
    private FigureRange widened(FigureRange factors, RunKind other, long sizeBytes, double share, Standing stands) {
        long group = Math.min(nodes, GROUP_NODES);
        return table.find(
                        other,
                        stands.basis(other, group, group),
                        new ErrorTable.Scope(text("system.transport.kind"), group, group, sizeBytes))
                .map(entry -> entry.factors(stands.fitPercent(other).orElse(0)))
                .map(errors -> new FigureRange(
                        Math.min(factors.low(), 1 + share * (errors.low() - 1)),
                        Math.max(factors.high(), 1 + share * (errors.high() - 1))))
                .orElse(factors);
    }

    private static double share(Map<String, Object> point, String part) {
        double whole = number(point.get(Results.ITERATION.key()));
        return whole > 0 && point.get(Results.BREAKDOWN.key()) instanceof Map<?, ?> parts
                ? Math.min(1, number(parts.get(part)) / whole)
                : 0;
    }

    private static Map<String, Object> without(Map<String, Object> point, String reason) {
        Map<String, Object> noted = new LinkedHashMap<>(point);
        noted.put(FigureRange.NOTE, "No range: " + reason + ".");
        return noted;
    }

    /** @param factors on a time. A rate is divided by them */
    private static Map<String, Object> with(Map<String, Object> point, FigureRange factors, String note) {
        Map<String, Object> ranged = new LinkedHashMap<>();
        point.forEach((key, value) -> {
            ranged.put(key, value);
            for (Results.Ranged keys : Results.RANGED) {
                if (keys.figure().key().equals(key)) {
                    double figure = number(value);
                    ranged.put(keys.low().key(), keys.isRate() ? figure / factors.high() : figure * factors.low());
                    ranged.put(keys.high().key(), keys.isRate() ? figure / factors.low() : figure * factors.high());
                }
            }
        });
        ranged.put(FigureRange.NOTE, note);
        return ranged;
    }

    private @Nullable Object at(String path) {
        Object value = run;
        for (String key : KeyPaths.split(path)) {
            value = value instanceof Map<?, ?> mapping ? mapping.get(key) : null;
        }
        return value;
    }

    private String text(String path) {
        return Objects.toString(at(path), "");
    }

    private long count(String path, long otherwise) {
        return at(path) instanceof Number given ? given.longValue() : otherwise;
    }

    private static double number(@Nullable Object value) {
        return value instanceof Number number ? number.doubleValue() : 0;
    }
}

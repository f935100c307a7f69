package io.fabricbench.analysis.curve;

import io.fabricbench.analysis.measurement.Condition;
import io.fabricbench.analysis.measurement.NcclBenchmarks;
import io.fabricbench.emulator.host.BusSpec;
import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.emulator.run.Limits;
import io.fabricbench.emulator.run.Outline;
import io.fabricbench.emulator.run.RunControl;
import io.fabricbench.emulator.run.RunFailure;
import io.fabricbench.emulator.run.Watcher;
import io.fabricbench.experiment.document.KeyPaths;
import io.fabricbench.experiment.file.FileResolver;
import io.fabricbench.experiment.file.FileStore;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.plan.FileFormat;
import io.fabricbench.experiment.profile.ProfileStore;
import io.fabricbench.experiment.range.ProfileFit;
import io.fabricbench.experiment.report.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * A system on which measured benchmarks are emulated: a profile, with overrides. It holds a copy of the profile, so
 * nothing that is saved or released later changes it. It is immutable, and any thread may use it.
 *
 * <p>An analysis makes its many trials with {@link #changed}, which works on typed values and parses nothing again.
 */
public final class Testbed {
    private static final Model MODEL = Model.EMULATOR;

    private final Setup setup;
    private final Map<String, Object> changes;

    private Testbed(Setup setup, Map<String, Object> changes) {
        this.setup = setup;
        this.changes = changes;
    }

    /**
     * Finds a profile, and checks the overrides without emulating anything.
     *
     * @param sets overrides as {@code PATH=VALUE}, of the system, the faults or the workload; a workload key applies to
     *     the benchmarks that have it
     * @throws BadInput if there is no such profile, or an override is wrong
     */
    public static Testbed of(String profile, List<String> sets, FileResolver files, ProfileStore saved) {
        Setup setup = new Setup(ProfileCopy.find(profile, files, saved), List.of(), files, Limits.DEFAULT);
        return new Testbed(setup.with(sets), Map.of());
    }

    /** Reads what {@link #toJson} gave, in this release or an earlier one. */
    public static Testbed fromJson(Map<String, Object> json, FileStore store) {
        List<String> sets = ((List<?>) Objects.requireNonNull(json.get("set")))
                .stream().map(String::valueOf).toList();
        return new Testbed(
                new Setup(ProfileCopy.fromJson(json), sets, new StoredFiles(store), Limits.DEFAULT), Map.of());
    }

    public Map<String, Object> toJson() {
        return setup.profile.toJson().with("set", setup.sets).map();
    }

    /** This system, on which each emulation is held to a server's limits. */
    public Testbed within(Limits others) {
        return new Testbed(setup.within(others), Map.of());
    }

    /** The profile's name, or its path as it was given. */
    public String name() {
        return setup.profile.name();
    }

    public boolean isBuiltIn() {
        return setup.profile.builtIn();
    }

    public boolean hasGpus() {
        return value("system.gpu.kind").filter(kind -> !kind.equals("none")).isPresent();
    }

    /** If a curve ran on GPUs and cannot be emulated on them, the reason, as a clause. */
    public Optional<String> whyNotOnGpus(Curve curve) {
        boolean isNccl = NcclBenchmarks.includes(curve.benchmark());
        if (!isNccl && !curve.conditions().isOnGpu()) {
            return Optional.empty();
        }
        if (!hasGpus()) {
            return Optional.of(
                    "it ran on GPUs, and the profile has none; take one such as dgx-h100, or set system.gpu.kind");
        }
        return WorkloadMapping.of(curve)
                .filter(workload -> !isNccl && !workload.takes(Condition.MEMORY.key()))
                .map(unused -> "its buffers are on GPUs, and its workload's are in host memory");
    }

    public boolean usesSockets() {
        return value("system.transport.kind").equals(Optional.of("sockets"));
    }

    /** This system for a search's many emulations of a curve: NCCL runs at flow level, wherever that can be. */
    public Testbed quickFor(Curve curve) {
        return curve.workload().traits().isNccl() && !usesSockets() ? changed(Map.of("fidelity", "flow")) : this;
    }

    /** The ids of the files that it reads. */
    public List<String> files() {
        return setup.parsed(Setup.SMALLEST).files();
    }

    /**
     * This system with more of the user's overrides, which win over the earlier ones.
     *
     * @throws BadInput if one is wrong
     */
    public Testbed with(List<String> more) {
        return new Testbed(setup.with(more), Map.of());
    }

    /**
     * This system with some values changed, by path. A key of the workload applies to the benchmarks that have it.
     *
     * @param values typed as {@link Overrides} describes
     */
    public Testbed changed(Map<String, Object> values) {
        Map<String, Object> all = new LinkedHashMap<>(changes);
        all.putAll(values);
        return new Testbed(setup, all);
    }

    /** This system without the user's counts of iterations, so that each of a search's many emulations is short. */
    public Testbed brief() {
        return new Testbed(setup.without(Set.of("workload.iterations", "workload.warmup")), changes);
    }

    /** Every value that the profile and the user gave the system, with its origin. Paths start with {@code system}. */
    public List<Value> values() {
        return Value.below(
                        Objects.requireNonNull(
                                setup.parsed(Setup.SMALLEST).run().at(List.of("system"))),
                        "system")
                .stream()
                .filter(value -> !FileFormat.PROFILE_PATHS.contains(value.path()))
                .toList();
    }

    /** One of the {@link #values}, with a file named so that a profile in any folder can find it. */
    public Object portable(Value value) {
        Object data = Objects.requireNonNull(value.resolved().data());
        return value.resolved().shape() instanceof Shape.File ? setup.files.reference(data.toString()) : data;
    }

    /** Whether one of the user's overrides gives the value at a path. */
    public boolean isSetByUser(String path) {
        return setup.isSetByUser(path);
    }

    /** The settings that a curve's output states and that the user has not overridden, by path. */
    public Map<String, Object> stated(Curve curve) {
        Map<String, Object> stated = curve.workload()
                .statedSettings(curve.conditions(), curve.conditions().isOnGpu() && hasGpus());
        stated.keySet().removeIf(this::isSetByUser);
        return stated;
    }

    /** The value at a path such as {@code system.fabric.link.rate}, in bytes, bits a second or picoseconds, if it has one. */
    public Optional<Object> value(String path) {
        return value(Setup.SMALLEST, path);
    }

    /** The value at a path when a curve is emulated. */
    Optional<Object> value(Curve curve, String path) {
        Optional<Object> value = Optional.of(run(curve));
        for (String key : KeyPaths.split(path)) {
            value = value.map(mapping -> Json.mapping(mapping).get(key));
        }
        return value;
    }

    /** The {@link #value} of a count, a size, a rate or a time that every system has. */
    public long whole(String path) {
        return ((Number) value(path).orElseThrow()).longValue();
    }

    /** The most payload that the bus carries in one direction, in bits a second. */
    public double busPayloadRate() {
        BusSpec bus = BusSpec.of(
                Settings.of(Json.mapping(value("system").orElseThrow())).get(BusSpec.PARAMETER));
        return 8e12 / bus.psPerByte() * bus.maxPayloadBytes() / (bus.maxPayloadBytes() + bus.overheadBytes());
    }

    /**
     * Checks that this system can run a curve, without emulating it.
     *
     * @throws BadInput if it cannot
     */
    public void check(Curve curve) {
        BadInput.ifAny(MODEL.check(Settings.of(run(curve)), setup.parsed(curve).inputs(), setup.limits));
    }

    /** About how many events it takes to emulate a curve. */
    public long estimatedEvents(Curve curve) {
        check(curve);
        return MODEL.outline(Settings.of(run(curve)), setup.parsed(curve).inputs())
                .estimatedEvents();
    }

    /** The size and cost of the run that emulates a curve: all zeros if this system cannot run it, as {@link #check} tells. */
    public Outline outline(Curve curve) {
        return MODEL.outline(Settings.of(run(curve)), setup.parsed(curve).inputs());
    }

    /**
     * The figure that the model gives for each of a curve's samples.
     *
     * @param curve one that has a {@link WorkloadMapping}
     * @throws BadInput if this system cannot run its workload
     * @throws RunFailure if the emulation cannot start or finish
     */
    public double[] emulate(Curve curve, Watcher watcher) {
        String metric = curve.workload().metric();
        return MODEL
                .run(
                        Settings.of(run(curve)),
                        setup.parsed(curve).inputs(),
                        new RunControl(1, setup.limits, watcher, null, false))
                .stream()
                .mapToDouble(point -> ((Number) Objects.requireNonNull(point.get(metric))).doubleValue())
                .toArray();
    }

    /** The points that an experiment would give for a curve, ranges included. It throws what {@link #emulate} does. */
    public List<Map<String, Object>> points(Curve curve, Watcher watcher) {
        Map<String, Object> run = run(curve);
        List<Map<String, Object>> points = MODEL.run(
                Settings.of(run), setup.parsed(curve).inputs(), new RunControl(1, setup.limits, watcher, null, false));
        ProfileFit fit = setup.profile.fit();
        return MODEL.withRanges(fit == null ? run : fit.attachTo(run), points);
    }

    /** The run that emulates a curve. What the user set wins over what the curve states, and that over the changes. */
    private Map<String, Object> run(Curve curve) {
        WorkloadMapping workload = curve.workload();
        Map<String, Object> overrides = new LinkedHashMap<>();
        Setup.workloadKeys(curve).forEach((key, value) -> overrides.put(Setup.WORKLOAD + key, value));
        overrides.putAll(changes);
        overrides.putAll(stated(curve));
        if (workload.traits().isVerbs() && !workload.isExact()) {
            // The MPI workload that stands in for perftest would use every rail.
            overrides.put(Hardware.RAILS, 1L);
        }
        overrides
                .keySet()
                .removeIf(path -> path.startsWith(Setup.WORKLOAD)
                        && !workload.takes(KeyPaths.split(path).get(1)));
        return Overrides.applyTo(Json.mapping(setup.parsed(curve).run().data()), overrides);
    }
}

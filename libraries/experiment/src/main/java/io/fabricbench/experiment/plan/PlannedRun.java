package io.fabricbench.experiment.plan;

import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.range.ProfileFit;
import io.fabricbench.experiment.resolve.Resolved;
import io.fabricbench.experiment.results.Pricing;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of a plan, with nothing left to look up. */
public final class PlannedRun {
    private final int index;
    private final Combination combination;
    private final long seed;
    private final List<String> parameterPaths;
    private final List<String> warnings;

    PlannedRun(int index, Combination combination, int repeat, List<String> parameterPaths, List<String> warnings) {
        this.index = index;
        this.combination = combination;
        this.seed = combination.seed() + repeat;
        this.parameterPaths = parameterPaths;
        this.warnings = warnings;
    }

    public int index() {
        return index;
    }

    public @Nullable String caseName() {
        return combination.caseName();
    }

    /** This run's value at each path that a case or the sweep sets, in bytes, Gb/s and µs. */
    public Map<String, Object> parameters() {
        return combination.parameters(parameterPaths);
    }

    public long seed() {
        return seed;
    }

    /** What planning found to be valid but probably not meant. */
    public List<String> warnings() {
        return warnings;
    }

    /** The ids of the files that it reads. */
    public List<String> files() {
        return combination.run().findings().files().stream().distinct().toList();
    }

    /** Every value with its origin. Under {@code repeats} its seed is that of the first repeat. */
    public Resolved resolved() {
        return combination.run();
    }

    public Pricing pricing() {
        return Pricing.of(Json.mapping(Json.mapping(combination.run().data()).get("system")));
    }

    public Settings settings() {
        return Settings.of(combination.data(seed));
    }

    /**
     * The form of the run that is hashed, stored and sent to workers. It holds everything that decides the emulation,
     * and nothing else: not even the {@link #pricing}. Keys are sorted, defaults are filled in, files are ids, and quantities are whole bytes, bits
     * per second and picoseconds.
     */
    public String canonicalJson() {
        return Json.text(data());
    }

    /** What {@link #canonicalJson} writes. */
    public Map<String, Object> data() {
        Map<String, Object> data = combination.data(seed);
        Pricing.KEYS.forEach(Json.mapping(data.get("system"))::remove);
        ProfileFit fit = combination.fit();
        boolean fellBack = combination.librarySource() == Combination.LibrarySource.FALLBACK;
        return fit == null ? data : fit.attachTo(data, fellBack ? Combination.LIBRARY : null);
    }
}

package io.fabricbench.experiment.plan;

import io.fabricbench.emulator.input.InputError;
import io.fabricbench.experiment.document.KeyPaths;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.range.ProfileFit;
import io.fabricbench.experiment.resolve.Resolved;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One case with one value of each swept path, resolved.
 *
 * @param errors those made before resolution, which {@code run} does not know of
 * @param fit that of its profile
 */
record Combination(
        @Nullable String caseName,
        Resolved run,
        List<InputError> errors,
        @Nullable ProfileFit fit,
        LibrarySource librarySource) {
    static final String LIBRARY = "system.mpi.library";

    /** Who chose the MPI library. */
    enum LibrarySource {
        USER,
        /** A built-in profile, or the key's default. */
        BUILT_IN,
        /** The planner took {@code generic}, because a built-in profile's library would pass the limits. */
        FALLBACK
    }

    long seed() {
        Resolved seed = run.children().get("seed");
        return seed != null && seed.data() instanceof Long value ? value : 1;
    }

    /** The run as the emulator reads it, in which nothing is left of the profiles' names. */
    Map<String, Object> data(long seed) {
        Map<String, Object> data = new TreeMap<>(Json.mapping(run.data()));
        Map<String, Object> system = new TreeMap<>(Json.mapping(data.get("system")));
        system.remove(FileFormat.PROFILE.key());
        system.remove(FileFormat.NETWORK.key());
        data.put("system", system);
        data.put("seed", seed);
        return data;
    }

    /** The values at those of the paths that this run has. */
    Map<String, Object> parameters(List<String> paths) {
        Map<String, Object> parameters = new LinkedHashMap<>();
        for (String path : paths) {
            Resolved value = run.at(KeyPaths.split(path));
            if (value != null) {
                parameters.put(path, value.shown(value.place().origin().isExperiment()));
            }
        }
        return parameters;
    }
}

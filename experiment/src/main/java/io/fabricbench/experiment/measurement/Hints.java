package io.fabricbench.experiment.measurement;

import org.jspecify.annotations.Nullable;

/** What the user says of a file, for where the file does not say it. */
public record Hints(
        @Nullable String benchmark,
        @Nullable Integer nodes,
        @Nullable Integer ranksPerNode) {
    public static final Hints NONE = new Hints(null, null, null);
}

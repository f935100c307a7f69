package io.fabricbench.emulator.run;

/** The one declaration of a key of a point. The unit is empty for counts and names. */
public record Metric(String key, String unit, String meaning) {}

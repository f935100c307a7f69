package io.fabricbench.emulator.parameter;

/** Why a run cannot be emulated, and how to mend it, at the dotted path of the key to change. */
public record Problem(String path, String message) {}

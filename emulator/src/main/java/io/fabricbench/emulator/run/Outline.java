package io.fabricbench.emulator.run;

/**
 * The size of a run, found without running it. Switches and links count every rail; a link is a cable, hosts' included.
 */
public record Outline(
        long hosts, long switches, long links, int points, long estimatedEvents, long estimatedMemoryBytes) {}

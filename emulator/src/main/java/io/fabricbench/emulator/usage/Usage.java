package io.fabricbench.emulator.usage;

import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.engine.CriticalPath;
import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.host.Core;
import io.fabricbench.emulator.network.NetworkCounts;
import io.fabricbench.emulator.network.NetworkStack;
import io.fabricbench.emulator.topology.Topology;
import io.fabricbench.emulator.workload.Point;
import io.fabricbench.emulator.workload.Results;
import io.fabricbench.emulator.workload.Traits;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What a job's hosts, and the fabric, did in the timed part: the counters, the utilisation and the bottleneck. */
public final class Usage {
    private static final List<Part> RESOURCES = List.of(
            Part.LINK,
            Part.FABRIC,
            Part.BUS,
            Part.ADAPTER,
            Part.HOST_CPU,
            Part.MEMORY,
            Part.REGISTRATION,
            Part.GPU,
            Part.NVLINK);

    private static final String LATENCY = "latency";

    /** A resource limits the figure if it is busy for this share of the time in which it could be. */
    private static final double LIMITING = 0.6;

    /** Recovery limits the figure if it takes this share of the time, or of the packets. */
    private static final double RECOVERING = 0.25;

    /** With no resource that busy, the fabric is the limit if flow control holds a link back for this share of the time. */
    private static final double STALLED = 0.25;

    /** Under an offered load, queues matter from this 99th percentile of slowdown on, however idle the links are on average. */
    private static final double QUEUEING_SLOWDOWN = 4;

    private final List<NetworkStack> stacks;
    private final NetworkCounts network;
    private final LinkUsage links;
    private final long elapsedPs;
    private final long allPs;
    private final Map<Part, Long> mostBusyPs = new EnumMap<>(Part.class);
    private long mostCommunicationPs;
    private long mostComputingPs;

    /**
     * Reads the counts.
     *
     * @param elapsedPs how long the job took
     * @param allPs how long all jobs took, over which the links between switches are measured, as they are shared
     */
    public Usage(NetworkCounts network, Topology topology, List<NetworkStack> stacks, long elapsedPs, long allPs) {
        this.allPs = allPs;
        this.stacks = stacks;
        this.network = network;
        this.links = new LinkUsage(
                network,
                topology,
                stacks.stream().mapToInt(stack -> stack.host().index()).toArray());
        this.elapsedPs = elapsedPs;
        mostBusyPs.putAll(links.mostBusyPs());
        if (allPs > elapsedPs) {
            mostBusyPs.computeIfPresent(Part.FABRIC, (part, busyPs) -> (long) ((double) busyPs * elapsedPs / allPs));
        }
        for (NetworkStack stack : stacks) {
            stack.node()
                    .resources()
                    .forEach(resource -> mostBusyPs.merge(resource.part(), resource.busyPs(), Math::max));
            for (Core core : stack.host().cores()) {
                mostBusyPs.merge(Part.HOST_CPU, core.communicationPs() + core.computingPs(), Math::max);
                mostCommunicationPs = Math.max(mostCommunicationPs, core.communicationPs());
                mostComputingPs = Math.max(mostComputingPs, core.computingPs());
                mostBusyPs.merge(Part.MEMORY, core.copyingPs(), Math::max);
                mostBusyPs.merge(Part.REGISTRATION, core.registeringPs(), Math::max);
            }
        }
    }

    /**
     * Reports the counters, the utilisation and the bottleneck. If several resources are busy enough to be the bottleneck, it
     * names the one with most time on the critical path of a ping-pong, and otherwise the busiest.
     */
    public void report(Point point, Traits traits, long gpuComputingPs, @Nullable CriticalPath path) {
        Map<String, Object> utilisation = new LinkedHashMap<>();
        RESOURCES.stream()
                .filter(part -> (part != Part.GPU && part != Part.NVLINK) || mostBusyPs.containsKey(part))
                .sorted()
                .forEach(part -> utilisation.put(part.key(), percent(busyPs(part), elapsedPs)));
        String bottleneck = bottleneck(point, traits, gpuComputingPs, path);
        if (bottleneck.equals(LATENCY)) {
            // No resource is the limit, and the workload may know what is.
            point.putIfAbsent(Results.BOTTLENECK, bottleneck);
        } else {
            point.put(Results.BOTTLENECK, bottleneck);
        }
        point.put(Results.UTILISATION, utilisation);
        for (Counter counter : Counter.values()) {
            point.put(counter.metric(), total(counter));
        }
        long cpuPs = stacks.stream()
                .flatMap(stack -> stack.host().cores().stream())
                .mapToLong(Core::communicationPs)
                .sum();
        point.put(Results.CPU_BUSY, Time.micros(cpuPs));
        point.put(
                Results.CONNECTION_STATE,
                stacks.stream()
                        .mapToLong(NetworkStack::connectionStateBytes)
                        .max()
                        .orElse(0));
    }

    /** Adds the time of the busiest of the thread blocks that NCCL ran, if it ran any. */
    public void countKernels(long busyPs) {
        if (busyPs > 0) {
            mostBusyPs.put(Part.GPU, busyPs);
        }
    }

    public void reportLinks(Point point) {
        Map<String, Object> tiers = new LinkedHashMap<>();
        links.meanBusyPsByTier().forEach((tier, busyPs) -> tiers.put(tier, percent(busyPs, allPs)));
        point.put(Results.TIER_UTILISATION, tiers);
        point.put(
                Results.BUSIEST_LINKS,
                links.busiest().stream()
                        .map(link -> Results.row(
                                "from",
                                link.from(),
                                "to",
                                link.to(),
                                "rail",
                                (long) link.rail(),
                                "tier",
                                link.tier(),
                                "utilisation_percent",
                                percent(link.busyPs(), allPs),
                                "stall_us",
                                Time.micros(link.stallPs())))
                        .toList());
    }

    /**
     * For an MPI program that also computes, this is what limits its communication: the computing counts neither as the
     * cores' work nor as time in which a resource could have been busy. GPUs that compute for over half the time are
     * themselves the limit.
     */
    private String bottleneck(Point point, Traits traits, long gpuComputingPs, @Nullable CriticalPath path) {
        if (2 * gpuComputingPs > elapsedPs) {
            return Part.COMPUTE.key();
        }
        boolean communicates =
                mostCommunicationPs > 0 || total(Counter.BYTES_DELIVERED) > 0 || total(Counter.PACKETS_DELIVERED) > 0;
        long computingPs = traits.api() == Traits.Api.MPI && communicates ? Math.min(mostComputingPs, elapsedPs) : 0;
        long windowPs = elapsedPs - computingPs - gpuComputingPs;
        ToLongFunction<Part> busyPs =
                part -> part == Part.HOST_CPU && computingPs > 0 ? mostCommunicationPs : busyPs(part);
        long recoveringPs =
                stacks.stream().mapToLong(NetworkStack::recoveringPs).max().orElse(0);
        // A trimmed packet never used the link that was full, so to resend it wastes none of that link.
        if (recoveringPs > RECOVERING * windowPs
                || total(Counter.PACKETS_RESENT) - total(Counter.PACKETS_TRIMMED)
                        > RECOVERING * total(Counter.PACKETS_DELIVERED)) {
            return Part.RECOVERY.key();
        }
        // The two sides of a ping-pong take turns, so neither can be busy for more than half the time. The cores of a
        // sender and a receiver often take turns too, though not in an open loop.
        double limitingPs = LIMITING * (traits.isPingPong() ? 0.5 : 1) * windowPs;
        boolean coresLimit = !traits.isOpenLoop() && mostCommunicationPs > LIMITING * 0.5 * windowPs;
        ToLongFunction<Part> weight = path == null || path.settled().isEmpty()
                ? busyPs
                : part -> path.settled().getOrDefault(part, 0L);
        Part busiest = RESOURCES.stream()
                .filter(part -> busyPs.applyAsLong(part) > limitingPs || (part == Part.HOST_CPU && coresLimit))
                .max(Comparator.comparingLong(weight))
                .orElse(null);
        if (busiest == null) {
            boolean stalled = links.mostStallPs() > STALLED * (allPs - computingPs);
            // Random arrivals collide now and then at any load, so a few marks say nothing about most flows.
            boolean queued = point.find(Results.SLOWDOWN_P99).orElse(1) > QUEUEING_SLOWDOWN;
            boolean marked = total(Counter.PACKETS_MARKED) > 0 && (queued || !traits.isOpenLoop());
            if (stalled || marked) {
                return Part.FABRIC.key();
            }
            return queued
                    ? Collections.max(RESOURCES, Comparator.comparingLong(busyPs))
                            .key()
                    : LATENCY;
        }
        // A core's busy time includes its copies and registrations, which are named when they are most of it.
        Part within = busyPs(Part.MEMORY) >= busyPs(Part.REGISTRATION) ? Part.MEMORY : Part.REGISTRATION;
        return (busiest == Part.HOST_CPU && 2 * busyPs(within) > busyPs.applyAsLong(busiest) ? within : busiest).key();
    }

    private long busyPs(Part part) {
        return mostBusyPs.getOrDefault(part, 0L);
    }

    private long total(Counter counter) {
        long total = network.counted(counter);
        for (NetworkStack stack : stacks) {
            total += stack.node().counted(counter);
        }
        return total;
    }

    /** The last acknowledgements are sent after the timed part ends, so a full link could otherwise pass 100. */
    static double percent(long busyPs, long elapsedPs) {
        return elapsedPs == 0 ? 0 : Math.round(1e4 * Math.min(1, (double) busyPs / elapsedPs)) / 100.0;
    }
}

package io.fabricbench.emulator.fabric;

import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.topology.Topology;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** How busy the links were, each direction counted as a link. */
public final class LinkUsage {
    private static final int BUSIEST = 10;
    private static final String HOST_TIER = "host";

    /** One direction of a cable. It stalls while it has a packet to send and flow control holds it back. */
    public record Link(String from, String to, int rail, String tier, long busyPs, long stallPs) {}

    private final Fabric fabric;
    private final List<Link> busiest = new ArrayList<>();
    private final Map<String, long[]> tiers = new LinkedHashMap<>();
    private final Map<Part, Long> mostBusyPs = new EnumMap<>(Part.class);

    private long mostStallPs;

    /** Reads the counts of the cables between switches, and those of the given hosts. */
    public LinkUsage(Fabric fabric, int[] hosts) {
        this.fabric = fabric;
        Topology topology = fabric.topology;
        for (int host : hosts) {
            for (HostPort each : Objects.requireNonNull(fabric.hostPorts().get(host))) {
                Port down = each.port.firstLane.far.port;
                int leaf = ((Switch) down.node).index();
                add(
                        each.port,
                        each.port.index,
                        HOST_TIER,
                        () -> topology.hostName(host),
                        () -> topology.switchName(leaf));
                add(down, each.port.index, HOST_TIER, () -> topology.switchName(leaf), () -> topology.hostName(host));
            }
        }
        for (int plane = 0; plane < fabric.planes.length; plane++) {
            for (Switch each : fabric.planes[plane]) {
                addSwitch(each, plane);
            }
        }
    }

    private void addSwitch(Switch from, int rail) {
        Topology topology = fabric.topology;
        for (Port port : from.ports) {
            if (port != null && port.firstLane.far.port.node instanceof Switch to) {
                add(
                        port,
                        rail,
                        topology.tier(from.index(), port.index),
                        () -> topology.switchName(from.index()),
                        () -> topology.switchName(to.index()));
            }
        }
    }

    private void add(Port port, int rail, String tier, Supplier<String> from, Supplier<String> to) {
        long[] sumAndCount = tiers.computeIfAbsent(tier, name -> new long[2]);
        sumAndCount[0] += port.busyPs;
        sumAndCount[1]++;
        mostBusyPs.merge(port.cable.part(), port.busyPs, Math::max);
        mostStallPs = Math.max(mostStallPs, port.stallPs);
        int place = busiest.size();
        while (place > 0 && busiest.get(place - 1).busyPs() < port.busyPs) {
            place--;
        }
        if (port.busyPs > 0 && place < BUSIEST) {
            busiest.add(place, new Link(from.get(), to.get(), rail, tier, port.busyPs, port.stallPs));
            busiest.subList(Math.min(BUSIEST, busiest.size()), busiest.size()).clear();
        }
    }

    public List<Link> busiest() {
        return busiest;
    }

    /** The busy time of the busiest host link ({@link Part#LINK}) and switch link ({@link Part#FABRIC}). */
    public Map<Part, Long> mostBusyPs() {
        return mostBusyPs;
    }

    public long mostStallPs() {
        return mostStallPs;
    }

    public Map<String, Long> meanBusyPsByTier() {
        Map<String, Long> means = new LinkedHashMap<>();
        tiers.forEach((tier, sumAndCount) -> means.put(tier, sumAndCount[0] / sumAndCount[1]));
        return means;
    }
}

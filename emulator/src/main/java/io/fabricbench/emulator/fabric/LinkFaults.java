package io.fabricbench.emulator.fabric;

import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.topology.Healing;
import io.fabricbench.emulator.topology.Router;
import io.fabricbench.emulator.topology.SwitchGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fails, degrades and reroutes a fabric. Each is an act on the whole run, between windows. */
public final class LinkFaults {
    /** A cable, by a switch port at one of its ends, on one rail or on {@link Fabric#EVERY_RAIL}. */
    public record Link(int rail, int switchIndex, int port) {}

    private final Fabric fabric;

    public LinkFaults(Fabric fabric) {
        this.fabric = fabric;
    }

    public void fail(Link link, long timePs) {
        forEachEnd(link, port -> {
            if (port.node instanceof Switch owner) {
                owner.fail(port, timePs);
            } else {
                port.down = true;
            }
        });
    }

    public void degrade(Link link, long bitsPerSecond) {
        forEachEnd(link, port -> port.psPerByte = Time.psPerByte(bitsPerSecond));
    }

    private void forEachEnd(Link link, Consumer<Port> action) {
        for (int plane = 0; plane < fabric.planes.length; plane++) {
            Port port = fabric.planes[plane][link.switchIndex()].ports[link.port()];
            if (port != null && (link.rail() == Fabric.EVERY_RAIL || fabric.planeOf(link.rail()) == plane)) {
                action.accept(port);
                action.accept(port.firstLane.far.port);
            }
        }
    }

    /** Gives every rail that has lost a cable between switches routes that avoid it. */
    public void heal() {
        for (Switch[] plane : fabric.planes) {
            boolean damaged = Arrays.stream(plane)
                    .flatMap(each -> Arrays.stream(each.ports))
                    .anyMatch(port -> port != null && port.down && port.cable.part() == Part.FABRIC);
            if (damaged) {
                Router healed = Healing.router(
                        fabric.topology, fabric.spec().routing(), fabric.spec().virtualLanes(), liveGraph(plane));
                for (Switch each : plane) {
                    each.reroute(healed);
                }
            }
        }
    }

    private SwitchGraph liveGraph(Switch[] plane) {
        return new SwitchGraph(fabric.topology, (index, port) -> plane[index].port(port).down);
    }

    /** The hosts, of some that work together, that no rail joins any more to the largest part of them. */
    public List<Integer> cutOff(List<Integer> hosts) {
        List<int[]> components = Arrays.stream(fabric.planes)
                .map(plane -> liveGraph(plane).components())
                .toList();
        List<List<Long>> reach =
                hosts.stream().map(host -> islandsOf(host, components)).toList();
        Map<Long, Long> population = reach.stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(island -> island, TreeMap::new, Collectors.counting()));
        Set<Long> mainlands = new HashSet<>();
        population.keySet().stream()
                .collect(Collectors.toMap(
                        island -> island >> Integer.SIZE,
                        island -> island,
                        (a, b) -> population.getOrDefault(b, 0L) > population.getOrDefault(a, 0L) ? b : a))
                .values()
                .forEach(mainlands::add);
        return IntStream.range(0, hosts.size())
                .filter(index -> hosts.size() > 1 && Collections.disjoint(reach.get(index), mainlands))
                .mapToObj(hosts::get)
                .sorted()
                .toList();
    }

    /** For each live rail of a host: the rail in the high half, and the connected part of it in the low. */
    private List<Long> islandsOf(int host, List<int[]> components) {
        List<Long> islands = new ArrayList<>();
        for (HostPort each : Objects.requireNonNull(fabric.hostPorts().get(host))) {
            if (!each.port.down && each.port.firstLane.far.port.node instanceof Switch leaf) {
                islands.add((long) each.port.index << Integer.SIZE
                        | components.get(fabric.planeOf(each.port.index))[leaf.index()]);
            }
        }
        return islands;
    }
}

package io.fabricbench.emulator.fabric;

import io.fabricbench.emulator.engine.Engine;
import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.Node;
import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.topology.Router;
import io.fabricbench.emulator.topology.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Every rail's switches, cabled to each other and to the hosts that a run uses. */
public final class Fabric {
    /** The same cable of every rail. */
    public static final int EVERY_RAIL = -1;

    final Topology topology;

    /** By plane, which is a copy of the topology, and by index. */
    final Switch[][] planes;

    private final FabricSpec spec;
    private final Edge edge;
    private final Noise noise;
    private final long seed;
    private final int lanes;
    private final Map<Integer, List<HostPort>> hostPorts = new TreeMap<>();
    private final List<HostPort> allHostPorts = new ArrayList<>();
    private final Map<List<Long>, Port.Cable> cables = new HashMap<>();

    public Fabric(
            Engine engine, FabricSpec spec, Topology topology, Edge edge, Noise noise, boolean linksFail, long seed) {
        this.spec = spec;
        this.topology = topology;
        this.edge = edge;
        this.noise = noise;
        this.seed = seed;
        this.lanes = spec.lanes(topology, linksFail);
        this.planes = new Switch[edge.planes(topology)][topology.switches()];
        Router router = topology.router(spec.routing(), spec.virtualLanes());
        Marker marker = edge.wantsMarks() ? Marker.of(spec, spec.bandwidthDelayBytes(topology, edge)) : Marker.NEVER;
        for (Switch[] plane : planes) {
            Arrays.setAll(plane, index -> new Switch(engine, topology, index, router, spec, marker, seed));
            for (Switch each : plane) {
                cableToSwitches(each, plane);
            }
        }
    }

    private void cableToSwitches(Switch from, Switch[] plane) {
        for (int number = 0; number < from.ports.length; number++) {
            Topology.Peer peer = topology.peer(from.index(), number);
            if (peer != null && !peer.isHost()) {
                Switch to = plane[peer.index()];
                Port port =
                        new Port(from, from, number, to, peer.port(), cable(peer, false, false), spec.flowControl());
                from.ports[number] = port;
                Port far = to.ports[peer.port()];
                if (far != null) {
                    port.join(far);
                }
            }
        }
    }

    /** Cables a host's node to the fabric. Returns its ports, by rail. */
    public List<HostPort> attach(int host, EventNode node) {
        List<HostPort> rails = new ArrayList<>(1);
        for (int rail = 0; rail < edge.rails(topology, host); rail++) {
            int cable = planes.length == 1 ? rail : 0;
            Topology.Peer uplink = topology.uplink(host, cable);
            Switch leaf = planes[planeOf(rail)][uplink.index()];
            HostPort port = new HostPort(
                    node, host, rail, cable, leaf, uplink.port(), cable(uplink, true, false), spec, noise, seed);
            Port down = new Port(leaf, leaf, uplink.port(), node, rail, cable(uplink, true, true), spec.flowControl());
            leaf.ports[uplink.port()] = down;
            down.join(port.port);
            rails.add(port);
        }
        hostPorts.put(host, rails);
        allHostPorts.addAll(rails);
        return rails;
    }

    /** Like cables share one description, which keeps a large fabric small. */
    private Port.Cable cable(Topology.Peer peer, boolean atEdge, boolean toHost) {
        long rate = peer.rateOr(spec.linkBitsPerSecond());
        long latencyPs = peer.latencyOr(spec.linkLatencyPs());
        return cables.computeIfAbsent(List.of(rate, latencyPs, atEdge ? 1L : 0L, toHost ? 1L : 0L), key -> {
            long roundTripPs = 2 * latencyPs
                    + spec.switchLatencyPs()
                    + (atEdge ? edge.adapterLatencyPs() : spec.switchLatencyPs());
            return new Port.Cable(
                    rate,
                    latencyPs,
                    toHost ? edge.adapterLatencyPs() : spec.switchLatencyPs(),
                    toHost || !spec.cutThrough(),
                    toHost ? Part.ADAPTER : Part.SWITCH,
                    atEdge ? Part.LINK : Part.FABRIC,
                    BufferSize.of(spec, rate, roundTripPs, edge.maxPacketBytes()),
                    atEdge ? 1 : lanes);
        });
    }

    int planeOf(int rail) {
        return planes.length == 1 ? 0 : rail;
    }

    FabricSpec spec() {
        return spec;
    }

    /** The ports of the hosts in use, by host and rail. */
    Map<Integer, List<HostPort>> hostPorts() {
        return hostPorts;
    }

    public List<Node> switches() {
        return Arrays.stream(planes).<Node>flatMap(Arrays::stream).toList();
    }

    /** Between windows: forgets what was counted so far. */
    public void resetCounts() {
        switches().forEach(Node::resetCounts);
        allHostPorts.forEach(each -> each.port.resetCounts());
        takeReceivedBytes();
    }

    /** Between windows: the bytes that hosts have received since the last call. */
    public long takeReceivedBytes() {
        long bytes = 0;
        for (HostPort port : allHostPorts) {
            bytes += port.takeReceivedBytes();
        }
        return bytes;
    }

    /** Between windows: the deepest that any switch's output queue has been since the last call. */
    public long takePeakQueueBytes() {
        long peak = 0;
        for (Switch[] plane : planes) {
            for (Switch each : plane) {
                peak = Math.max(peak, each.takePeakQueueBytes());
            }
        }
        return peak;
    }
}

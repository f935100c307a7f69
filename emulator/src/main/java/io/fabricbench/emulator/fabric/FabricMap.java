package io.fabricbench.emulator.fabric;

import io.fabricbench.emulator.topology.Sketch;
import io.fabricbench.emulator.topology.Topology;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * A fabric's traffic on a graph that is small enough to draw and to store with every point, whatever the fabric's size.
 * Its nodes are those of the sketch, and then the hosts in use.
 */
public final class FabricMap {
    private static final int MOST_BUNDLES = 256;
    private static final int MOST_SINGLE_HOSTS = 32;

    /** Sketches are tried from the finest to the coarsest. */
    private static final int[] WIDTHS = {32, 16, 12, 8, 4};

    /** Above the number of nodes, so that two nodes make one number. */
    private static final int PAIR = 1 << 10;

    /** Hosts that are drawn as one. */
    public record Hosts(String name, int count) {}

    private final Fabric fabric;
    private final Sketch sketch;
    private final List<Hosts> hosts = new ArrayList<>();
    private final Int2ObjectMap<Bundle> bundles = new Int2ObjectLinkedOpenHashMap<>();

    public FabricMap(Fabric fabric) {
        this.fabric = fabric;
        this.sketch = finestSketch(fabric.topology);
        for (int plane = 0; plane < planes(); plane++) {
            for (Switch from : fabric.planes[plane]) {
                for (Port port : from.ports) {
                    if (port != null && port.firstLane.far.port.node instanceof Switch to) {
                        add(port, plane, nodeOf(from.index()), nodeOf(to.index()));
                    }
                }
            }
        }
        Int2ObjectMap<IntList> together = new Int2ObjectLinkedOpenHashMap<>();
        boolean single = fabric.hostPorts().size() <= MOST_SINGLE_HOSTS;
        for (int host : fabric.hostPorts().keySet()) {
            int key = single ? host : nodeOf(fabric.topology.uplink(host, 0).index());
            together.computeIfAbsent(key, (int unused) -> new IntArrayList()).add(host);
        }
        together.values().forEach(this::addHosts);
    }

    private static Sketch finestSketch(Topology topology) {
        for (int attempt = 0; ; attempt++) {
            Sketch sketch = topology.sketch(WIDTHS[attempt]);
            if (attempt == WIDTHS.length - 1 || fits(topology, sketch.nodeOf())) {
                return sketch;
            }
        }
    }

    private static boolean fits(Topology topology, int[] nodeOf) {
        BitSet pairs = new BitSet();
        for (int index = 0; index < nodeOf.length; index++) {
            for (int port = 0, ports = topology.ports(index); port < ports; port++) {
                Topology.Peer peer = topology.peer(index, port);
                if (peer != null && !peer.isHost()) {
                    pairs.set(pair(nodeOf[index], nodeOf[peer.index()]));
                }
            }
        }
        return pairs.cardinality() <= MOST_BUNDLES;
    }

    private static int pair(int a, int b) {
        return Math.min(a, b) * PAIR + Math.max(a, b);
    }

    private void addHosts(IntList members) {
        int node = sketch.nodes().size() + hosts.size();
        Topology topology = fabric.topology;
        hosts.add(new Hosts(
                Sketch.span(
                        topology.hostName(members.getInt(0)), topology.hostName(members.getInt(members.size() - 1))),
                members.size()));
        for (int host : members) {
            for (HostPort each : Objects.requireNonNull(fabric.hostPorts().get(host))) {
                Port down = each.port.firstLane.far.port;
                int leaf = nodeOf(((Switch) down.node).index());
                int plane = fabric.planeOf(each.port.index);
                add(each.port, plane, node, leaf);
                add(down, plane, leaf, node);
            }
        }
    }

    private void add(Port port, int plane, int from, int to) {
        bundles.computeIfAbsent(pair(from, to), (int unused) -> new Bundle(planes()))
                .add(port, plane, from, to);
    }

    private int nodeOf(int switchIndex) {
        return sketch.nodeOf()[switchIndex];
    }

    /** Copies of the topology, which are drawn as one. */
    public int planes() {
        return fabric.planes.length;
    }

    public Sketch sketch() {
        return sketch;
    }

    public List<Hosts> hosts() {
        return hosts;
    }

    public List<Bundle> bundles() {
        return List.copyOf(bundles.values());
    }
}

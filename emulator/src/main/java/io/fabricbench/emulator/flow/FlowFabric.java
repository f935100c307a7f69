package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.fabric.FabricSpec;
import io.fabricbench.emulator.network.NetworkCounts;
import io.fabricbench.emulator.topology.PathFinder;
import io.fabricbench.emulator.topology.Route;
import io.fabricbench.emulator.topology.Router;
import io.fabricbench.emulator.topology.Routing;
import io.fabricbench.emulator.topology.SwitchGraph;
import io.fabricbench.emulator.topology.SwitchPort;
import io.fabricbench.emulator.topology.Topology;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The links of a fabric, with their rates, their faults and their counts. */
final class FlowFabric implements SwitchGraph.Outage {
    final PathFinder finder;

    /** Whether packets have been sprayed over paths, or the links of a trunk, that differ in rate. */
    boolean spraysUnevenly;

    private final FlowSpec spec;
    private final Topology topology;
    private final @Nullable SharedLink[] links;
    private final BitSet down = new BitSet();
    private final Int2LongOpenHashMap changedRates = new Int2LongOpenHashMap();
    private final Int2ObjectOpenHashMap<List<SwitchPort>> trunks = new Int2ObjectOpenHashMap<>();
    private final boolean trunked;
    private int version;

    FlowFabric(FlowSpec spec) {
        FabricSpec fabric = spec.fabric();
        this.spec = spec;
        this.topology = spec.topology();
        this.finder = new PathFinder(topology, topology.router(fabric.routing(), fabric.virtualLanes()), this);
        this.links = new SharedLink[finder.links()];
        this.trunked = FlowPaths.usesTrunks(spec);
        for (int index = 0; index < topology.switches(); index++) {
            for (int port = 0, ports = topology.ports(index); port < ports; port++) {
                Topology.Peer peer = topology.peer(index, port);
                if (peer != null && !peer.isHost()) {
                    addSwitchLink(new SwitchPort(index, port), peer);
                }
            }
        }
        trunks.values().forEach(this::setRates);
    }

    private void addSwitchLink(SwitchPort from, Topology.Peer peer) {
        int number = numberOf(from);
        if (!trunked) {
            links[number] = cable(peer, Part.FABRIC, false);
            setRates(List.of(from));
            return;
        }
        List<SwitchPort> members = trunks.computeIfAbsent(
                topology.trunk(from.switchIndex(), from.port()), (int unused) -> new ArrayList<>());
        members.add(from);
        links[number] = members.size() == 1 ? cable(peer, Part.FABRIC, false) : link(numberOf(members.get(0)));
    }

    private SharedLink cable(Topology.Peer peer, Part part, boolean toHost) {
        FabricSpec fabric = spec.fabric();
        return new SharedLink(
                part,
                peer.latencyOr(fabric.linkLatencyPs())
                        + (toHost ? spec.edge().adapterLatencyPs() : fabric.switchLatencyPs()),
                (double) fabric.bufferBytes(peer, part == Part.LINK, spec.edge()));
    }

    /** Builds the two links of an adapter's cable. */
    void attach(int host, int adapter) {
        Topology.Peer leaf = topology.uplink(host, adapter);
        links[finder.uplink(host, adapter)] = cable(leaf, Part.LINK, false);
        links[finder.link(leaf.index(), leaf.port())] = cable(leaf, Part.LINK, true);
        update(new SwitchPort(leaf.index(), leaf.port()));
    }

    SharedLink uplink(int host, int adapter) {
        return link(finder.uplink(host, adapter));
    }

    SharedLink downlink(int host, int adapter) {
        int up = finder.uplink(host, adapter);
        return link(finder.link(finder.farSwitch(up), finder.farPort(up)));
    }

    /** The link out of a switch's port, or the trunk that it is part of. */
    SharedLink link(int switchIndex, int port) {
        return link(finder.link(switchIndex, port));
    }

    /** The link with one of the {@link #finder}'s numbers. */
    SharedLink link(int number) {
        return Objects.requireNonNull(links[number]);
    }

    private int numberOf(SwitchPort port) {
        return finder.link(port.switchIndex(), port.port());
    }

    private Topology.Peer peerOf(SwitchPort port) {
        return Objects.requireNonNull(topology.peer(port.switchIndex(), port.port()));
    }

    /** Changes whenever paths or their rates may have. */
    int version() {
        return version;
    }

    @Override
    public boolean isDown(int switchIndex, int port) {
        return down.get(finder.link(switchIndex, port));
    }

    /** Whether a cable has been busy in either direction since the counts were reset. */
    boolean hasCarried(SwitchPort cable) {
        Topology.Peer peer = peerOf(cable);
        int back = peer.isHost() ? finder.uplink(peer.index(), peer.port()) : finder.link(peer.index(), peer.port());
        return Stream.of(links[numberOf(cable)], links[back]).anyMatch(link -> link != null && link.busyPs > 0);
    }

    void fail(SwitchPort cable) {
        forEachEnd(cable, down::set);
    }

    void degrade(SwitchPort cable, long bitsPerSecond) {
        forEachEnd(cable, number -> changedRates.put(number, bitsPerSecond));
    }

    void reroute(Router router) {
        finder.reroute(router);
        version++;
    }

    private void forEachEnd(SwitchPort cable, IntConsumer change) {
        Topology.Peer peer = peerOf(cable);
        change.accept(numberOf(cable));
        if (!peer.isHost()) {
            SwitchPort far = new SwitchPort(peer.index(), peer.port());
            change.accept(numberOf(far));
            update(far);
        }
        update(cable);
        version++;
    }

    /** Works out the rate of the link out of a port and, if it leads to a host, of the link back. */
    private void update(SwitchPort port) {
        Topology.Peer peer = peerOf(port);
        if (!peer.isHost()) {
            setRates(trunked ? trunks.get(topology.trunk(port.switchIndex(), port.port())) : List.of(port));
        } else if (links[numberOf(port)] != null) {
            setRates(link(numberOf(port)), List.of(port));
            setRates(uplink(peer.index(), peer.port()), List.of(port));
        }
    }

    private void setRates(List<SwitchPort> members) {
        setRates(link(numberOf(members.get(0))), members);
    }

    private void setRates(SharedLink link, List<SwitchPort> members) {
        Topology.Peer peer = peerOf(members.get(0));
        long totalRate = 0;
        long leastRate = Long.MAX_VALUE;
        int live = 0;
        for (SwitchPort member : members) {
            if (!down.get(numberOf(member))) {
                long rate = changedRates.getOrDefault(
                        numberOf(member), peer.rateOr(spec.fabric().linkBitsPerSecond()));
                totalRate += rate;
                leastRate = Math.min(leastRate, rate);
                live++;
            }
        }
        link.down = live == 0;
        if (link.down) {
            return;
        }
        // Spraying gives every link as many packets, so the slowest sets the pace.
        link.linePsPerByte = Time.psPerByte(spec.fabric().routing() == Routing.SPRAY ? leastRate * live : totalRate);
        spraysUnevenly |= spec.keepsShares() && leastRate * live < totalRate;
        link.width = live;
        link.wirePsPerByte = link.linePsPerByte * live;
        link.packetPs = link.wirePsPerByte * spec.packetBytes();
        link.psPerByte = Math.max(link.linePsPerByte, creditPsPerByte(link, peer) / live);
        link.sharedCapacity = sprayedCapacity(link, peer);
    }

    /**
     * Sprayed packets come to a link at random, so it sometimes idles while at other times the buffers before it are full. A
     * fully loaded queue with random arrivals and room for k packets idles for about 1 / (2k + 1) of the time (M/D/1/k).
     */
    private double sprayedCapacity(SharedLink link, Topology.Peer peer) {
        if (!spec.keepsShares()
                || !spec.hasBackpressure()
                || link.part != Part.FABRIC
                || spec.fabric().routes() != Route.ALL_PATHS) {
            return 1;
        }
        double sparePackets = link.bufferBytes
                / spec.packetBytes()
                * Math.max(0, 1 - creditPsPerByte(link, peer) / link.wirePsPerByte);
        return 1 - 1 / (2 * Math.max(1, sparePackets) + 1);
    }

    /** A link sends at most a buffer of whole packets in the time that a packet's credit takes to come back. */
    private double creditPsPerByte(SharedLink link, Topology.Peer peer) {
        FabricSpec fabric = spec.fabric();
        if (fabric.flowControl() != FabricSpec.FlowControl.CREDIT) {
            return 0;
        }
        long roundTripPs = fabric.creditRoundTripPs(peer, link.part == Part.LINK, spec.edge());
        double packets = Math.max(1, Math.floor(link.bufferBytes / FabricSpec.creditBytes(spec.packetBytes())));
        return ((double) roundTripPs + (fabric.cutThrough() ? 1 : 2) * link.packetPs) / (packets * spec.packetBytes());
    }

    NetworkCounts.LinkState state(int switchIndex, int port) {
        return state(finder.link(switchIndex, port), new SwitchPort(switchIndex, port));
    }

    NetworkCounts.LinkState uplinkState(int host, int adapter) {
        int number = finder.uplink(host, adapter);
        return state(number, new SwitchPort(finder.farSwitch(number), finder.farPort(number)));
    }

    private NetworkCounts.LinkState state(int number, SwitchPort cable) {
        SharedLink link = link(number);
        boolean failed = down.get(numberOf(cable));
        boolean counts = !(failed && trunked && link.part == Part.FABRIC);
        long changed = changedRates.getOrDefault(numberOf(cable), Long.MAX_VALUE);
        return new NetworkCounts.LinkState(
                counts ? Math.round(link.busyPs) : 0,
                counts ? Math.round(link.stallPs) : 0,
                failed,
                changed != Long.MAX_VALUE
                        && changed < peerOf(cable).rateOr(spec.fabric().linkBitsPerSecond()));
    }

    boolean anyLink(Predicate<SharedLink> test) {
        return Arrays.stream(links).anyMatch(link -> link != null && test.test(link));
    }

    void resetCounts() {
        for (SharedLink link : links) {
            if (link != null) {
                link.busyPs = 0;
                link.stallPs = 0;
            }
        }
    }
}

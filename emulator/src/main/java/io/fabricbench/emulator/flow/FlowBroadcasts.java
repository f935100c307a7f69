package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.Node;
import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.network.Broadcasting;
import io.fabricbench.emulator.network.Endpoint;
import io.fabricbench.emulator.network.Event;
import io.fabricbench.emulator.network.WorkRequest;
import io.fabricbench.emulator.run.RunFailure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The broadcasts of one root to a range of hosts through the switches, as Elan does them. The root repeats a network
 * conditional until every member has entered. The data then moves as one flow on each rail, over all the links of a tree.
 */
final class FlowBroadcasts {
    private record Member(FlowEndpoint endpoint, Buffer data, Object note, Consumer<Object> done) {}

    private final FlowNetwork network;
    private final FlowSpec spec;
    private final Broadcasting.Range range;
    private final FlowEndpoint root;
    private final EventNode node;
    private List<Member> entered = new ArrayList<>();
    private Member leader;
    private long startPs;
    private int stripesLeft;

    /** By member: when the stripes that have been sent so far have reached it. */
    private long[] arrivalsPs = {};

    private long farthestPs;
    private int version = -1;

    FlowBroadcasts(FlowNetwork network, Broadcasting.Range range) {
        this.network = network;
        this.spec = network.spec;
        this.range = range;
        this.root = network.stack(Endpoint.hostOf(range.rootEndpoint())).endpoint(range.rootEndpoint());
        this.node = root.stack().node();
        this.leader = new Member(root, Buffer.EMPTY, range, note -> {});
    }

    /** On a member's core: see {@link Broadcasting#broadcast}. */
    void enter(FlowEndpoint endpoint, Buffer data, Object note, Consumer<Object> done) {
        if (data.sizeBytes() > 0) {
            endpoint.core().register(data);
        }
        Member member = new Member(endpoint, data, note, done);
        endpoint.stack().node().at(command(endpoint, Buffer.EMPTY, 0, false), () -> {
            entered.add(member);
            if (endpoint == root) {
                leader = member;
                startPs = node.nowPs();
                sendConditional();
            }
        });
    }

    private static long command(FlowEndpoint endpoint, Buffer data, int rail, boolean byAdapter) {
        endpoint.stack().node().count(Counter.DESCRIPTORS, 1);
        return endpoint.ringDoorbell(
                WorkRequest.write(endpoint.id(), data, 0, 0).byAdapter(byAdapter),
                endpoint.stack().adapter(rail),
                -1L - endpoint.id());
    }

    private Path pathTo(int host, int rail) {
        Path path = network.paths.trace(
                root.stack().adapter(rail), network.stack(host).adapter(rail), 0, false);
        if (path == null) {
            throw new RunFailure(
                    "A broadcast from %s on rail %d failed: a link on the way to %s is down. Only fidelity packet follows a broadcast's retries."
                            .formatted(
                                    root.stack().nameOf(Endpoint.hostOf(root.id())),
                                    rail,
                                    root.stack().nameOf(host)));
        }
        return path;
    }

    /** The time for a short packet to reach the farthest member. */
    private long oneWayPs() {
        if (version != network.fabric.version()) {
            version = network.fabric.version();
            farthestPs = IntStream.range(range.fromHost(), range.toHost())
                    .mapToLong(host -> spec.adapter().latencyPs()
                            + pathTo(host, 0)
                                    .idlePs(
                                            spec.traits().headerBytes(),
                                            spec.fabric().cutThrough()))
                    .max()
                    .orElseThrow();
        }
        return farthestPs;
    }

    private void sendConditional() {
        node.at(node.nowPs() + oneWayPs(), () -> {
            boolean all = entered.size() == range.toHost() - range.fromHost();
            long answeredPs = node.nowPs() + spec.adapter().messagePs() + oneWayPs();
            long pausePs = all ? 0 : spec.traits().conditionalPausePs().applyAsLong(answeredPs - startPs);
            Event event = new Event(
                    root,
                    1,
                    all
                            ? this::sendData
                            : byAdapter -> node.at(command(root, Buffer.EMPTY, 0, byAdapter), this::sendConditional),
                    null);
            node.at(answeredPs + pausePs, () -> event.signal(root.stack().adapter(0)));
        });
    }

    private void sendData(boolean byAdapter) {
        List<Member> members = entered;
        Buffer data = leader.data();
        int stripes = Math.min(range.rails(), spec.transport().spec().packets(data.sizeBytes()));
        entered = new ArrayList<>();
        arrivalsPs = new long[members.size()];
        stripesLeft = stripes;
        for (int rail = 0; rail < stripes; rail++) {
            Stripe stripe = new Stripe(
                    members, rail, data.sizeBytes() * (rail + 1) / stripes - data.sizeBytes() * rail / stripes);
            long readyPs = command(root, data, rail, byAdapter);
            if (stripe.payloadBytes > spec.mtu()) {
                network.fluid
                        .node()
                        .at(
                                readyPs + network.fluid.lookaheadPs(),
                                () -> stripe.start((double) stripe.wireBytes, readyPs));
            } else {
                stripe.build();
                stripe.deliver(readyPs + stripe.costs.fetchPs, node);
            }
        }
    }

    /** One rail's part of the data. */
    private final class Stripe extends BulkTransfer {
        final long wireBytes;
        private final List<Member> members;
        private final int rail;
        private final long payloadBytes;
        private final BulkCosts costs;
        private List<Path> paths = List.of();

        Stripe(List<Member> members, int rail, long payloadBytes) {
            super(network.fluid, network.classes[root.trafficClass()]);
            this.members = members;
            this.rail = rail;
            this.payloadBytes = payloadBytes;
            this.wireBytes = Math.max(
                    1,
                    payloadBytes
                            + (long) spec.transport().spec().packets(payloadBytes)
                                    * spec.traits().headerBytes());
            this.costs = BulkCosts.ofCollective(root.stack().adapter(rail), payloadBytes, wireBytes, spec);
        }

        void start(double bytes, long timePs) {
            build();
            network.fluid.start(this, bytes, timePs);
        }

        private void build() {
            FlowBuilder builder = network.builder;
            paths = members.stream()
                    .map(member -> pathTo(Endpoint.hostOf(member.endpoint().id()), rail))
                    .toList();
            costs.addSource(builder, root.stack().adapter(rail));
            paths.stream()
                    .flatMap(path -> Arrays.stream(path.links()))
                    .distinct()
                    .forEach(link -> builder.add(link, 0, link.psPerByte));
            members.stream()
                    .filter(member -> member.endpoint() != root)
                    .forEach(member ->
                            costs.addTarget(builder, member.endpoint().stack().adapter(rail)));
            flows = new Flow[] {builder.build(this, 1)};
            fillsBuffers = false;
            limitTo(Double.POSITIVE_INFINITY);
        }

        @Override
        long sent(long timePs) {
            deliver(timePs + costs.fetchPs - (long) (costs.packetBytes() * slowestPsPerByte), network.fluid.node());
            return 0;
        }

        /** Its last packet leaves the root at some time. */
        private void deliver(long leavesPs, Node current) {
            long soonestPs = current.nowPs() + network.fluid.lookaheadPs();
            costs.countSent(root.stack().adapter(rail));
            for (int index = 0; index < members.size(); index++) {
                long arrivesPs = leavesPs
                        + paths.get(index)
                                .idlePs(costs.packetBytes(), spec.fabric().cutThrough());
                arrivalsPs[index] = Math.max(arrivalsPs[index], Math.max(arrivesPs, soonestPs));
                FlowStack stack = members.get(index).endpoint().stack();
                if (stack != root.stack() || payloadBytes == 0) {
                    costs.countReceived(stack.adapter(rail));
                    stack.node()
                            .count(
                                    Counter.PACKETS_DELIVERED,
                                    spec.transport().spec().packets(payloadBytes));
                }
            }
            if (--stripesLeft == 0) {
                complete();
            }
        }

        /** A barrier releases the root as it does the others. Otherwise the root waits for the acknowledgements. */
        private void complete() {
            Member sender = leader;
            long acknowledgedPs = Arrays.stream(arrivalsPs).max().orElseThrow() + oneWayPs();
            for (int index = 0; index < members.size(); index++) {
                Member member = members.get(index);
                boolean waits = member.endpoint() == root && payloadBytes > 0;
                FlowAdapter adapter = member.endpoint().stack().adapter(rail);
                adapter.stack.node().at(waits ? acknowledgedPs : arrivalsPs[index], () -> {
                    if (!waits) {
                        adapter.beginMessage(-1L - member.endpoint().id());
                        int bytes = (int) Math.min(spec.mtu(), payloadBytes);
                        if (bytes > 0) {
                            adapter.storePayload(member.data(), 0, bytes, bytes);
                        }
                    }
                    member.endpoint().complete(adapter, () -> member.done().accept(sender.note()));
                });
            }
        }

        @Override
        void interrupted(long timePs) {
            EventNode fluid = network.fluid.node();
            fluid.at(
                    Math.max(fluid.nowPs(), timePs + network.fluid.lookaheadPs()),
                    () -> start(Math.max(1, leftBytes), timePs));
        }
    }
}

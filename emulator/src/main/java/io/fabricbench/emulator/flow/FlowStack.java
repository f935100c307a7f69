package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.adapter.AdapterSpec;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.host.Bus;
import io.fabricbench.emulator.host.Core;
import io.fabricbench.emulator.host.Host;
import io.fabricbench.emulator.network.Broadcasting;
import io.fabricbench.emulator.network.Endpoint;
import io.fabricbench.emulator.network.NetworkStack;
import io.fabricbench.emulator.network.NominalCosts;
import io.fabricbench.emulator.network.Offload;
import io.fabricbench.emulator.network.Reducing;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.util.Arrays;

/** A host's stack in the flow network: its adapters and its endpoints. */
final class FlowStack extends NetworkStack {
    /** Endpoints keep their idle connections only while the whole network would have no more than about this many. */
    private static final int FEW_CONTEXTS_IN_ALL = 1 << 18;

    /** Where a connection's key has the low bits of the peer's host. */
    private static final int PEER_SHIFT = Integer.numberOfTrailingZeros(Endpoint.MAX_PER_HOST);

    private static final long PEER_MASK = (Integer.SIZE - 1L) << PEER_SHIFT;

    final FlowNetwork network;

    private final FlowAdapter[] adapters;
    private FlowEndpoint[] endpoints = new FlowEndpoint[1];

    /**
     * The keys of all the connections that it has had. Those to 32 neighbouring hosts share a word, whose low half has a bit
     * for each that has a context, and whose high half a bit for each that this host has opened.
     */
    private final Long2LongOpenHashMap keys = new Long2LongOpenHashMap(2);

    private long contexts;

    FlowStack(Host host, FlowNetwork network) {
        super(host, network.spec.capabilities(), network.spec.topology());
        FlowSpec spec = network.spec;
        this.network = network;
        this.adapters = new FlowAdapter[spec.topology().adapters(host.index())];
        Bus first = new Bus(host.node(), spec.bus());
        for (int rail = 0; rail < adapters.length; rail++) {
            boolean shares = rail > 0 && spec.adapter().sharedBus();
            Bus bus = rail == 0 || shares ? first : new Bus(host.node(), spec.bus());
            adapters[rail] = new FlowAdapter(this, rail, bus, shares ? adapters[0] : null, network);
        }
    }

    FlowAdapter adapter(int rail) {
        return adapters[rail];
    }

    FlowEndpoint endpoint(int id) {
        return endpoints[Endpoint.slotOf(id)];
    }

    /** Gives both adapters a context for a connection, unless they have one. Returns whether it was opened here before. */
    boolean open(FlowConnection connection) {
        long bit = bitOf(connection.key);
        long had = mark(connection.adapter, connection.key, bit | bit << Integer.SIZE);
        if ((had & bit) == 0) {
            connection.peerAdapter.stack.mark(connection.peerAdapter, connection.peerKey, bitOf(connection.peerKey));
        }
        return (had & bit << Integer.SIZE) != 0;
    }

    /** Sets some bits of a key's word, and returns the word as it was. */
    private long mark(FlowAdapter adapter, long key, long bits) {
        long had = keys.get(key & ~PEER_MASK);
        keys.put(key & ~PEER_MASK, had | bits);
        if ((had & bitOf(key)) == 0) {
            adapter.mostContexts = Math.max(adapter.mostContexts, ++adapter.contexts);
            contexts++;
        }
        return had;
    }

    void removeContext(int rail, long key) {
        long bit = bitOf(key);
        long had = keys.get(key & ~PEER_MASK);
        if ((had & bit) != 0) {
            long left = had & ~(bit | bit << Integer.SIZE);
            if (left == 0) {
                keys.remove(key & ~PEER_MASK);
            } else {
                keys.put(key & ~PEER_MASK, left);
            }
            adapters[rail].contexts--;
            contexts--;
        }
    }

    private static long bitOf(long key) {
        return 1L << ((key & PEER_MASK) >>> PEER_SHIFT);
    }

    boolean hasFewContexts() {
        return contexts * network.attachedHosts() <= FEW_CONTEXTS_IN_ALL;
    }

    @Override
    public int adapters() {
        return adapters.length;
    }

    @Override
    public Offload offload(int adapter) {
        return adapters[adapter];
    }

    @Override
    public NominalCosts nominalCosts() {
        AdapterSpec adapter = network.spec.adapter();
        return new NominalCosts(
                Time.psPerByte(network.nominalRate(adapters[0].host, 0)),
                adapter.messagePs(),
                adapter.latencyPs(),
                network.spec.bus());
    }

    @Override
    public Broadcasting broadcasting() {
        return (member, range, data, note, done) ->
                network.broadcasts(range).enter(endpoint(member.id()), data, note, done);
    }

    @Override
    public Reducing reducing() {
        return network.reductions;
    }

    @Override
    public long connectionStateBytes() {
        return Arrays.stream(adapters)
                        .mapToLong(adapter -> adapter.mostContexts)
                        .max()
                        .orElse(0)
                * network.spec.adapter().contextBytes();
    }

    @Override
    protected Endpoint newEndpoint(int slot, Core core, int jobKey) {
        FlowEndpoint endpoint = new FlowEndpoint(this, slot, core, jobKey);
        network.hasJobs |= jobKey != 0;
        endpoints = ObjectArrays.grow(endpoints, slot + 1);
        endpoints[slot] = endpoint;
        return endpoint;
    }
}

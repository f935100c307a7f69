package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.host.Core;
import io.fabricbench.emulator.network.Endpoint;
import io.fabricbench.emulator.network.WorkRequest;
import io.fabricbench.emulator.transport.Connection;
import it.unimi.dsi.fastutil.HashCommon;
import org.jspecify.annotations.Nullable;

/**
 * An endpoint of the flow network, with its open connections. An alltoall uses each connection once, so idle ones are
 * closed, unless the endpoint keeps coming back to the same few peers.
 */
final class FlowEndpoint extends Endpoint {
    private static final int LEAST_KEPT = 4;

    private final FlowStack stack;

    /** A hash table whose chains run through the connections. */
    private @Nullable FlowConnection[] open = new FlowConnection[LEAST_KEPT];

    private int count;
    private int kept = LEAST_KEPT;

    /** How many were busy when idle ones were last closed. */
    private int busy;

    FlowEndpoint(FlowStack stack, int slot, Core core, int jobKey) {
        super(stack, slot, core, jobKey);
        this.stack = stack;
    }

    @Override
    public FlowStack stack() {
        return stack;
    }

    @Override
    protected void start(WorkRequest request) {
        FlowConnection connection = connectionTo(
                request.peer(),
                request.rail(),
                request.destinationAdapter(),
                request.channel(),
                request.trafficClass(),
                false);
        Buffer source = request.opcode().fetches() ? Buffer.EMPTY : request.local();
        connection.post(
                new Message(connection, request.opcode(), request, source),
                ringDoorbell(request, connection.adapter, connection.key));
    }

    /** Spends the CPU's time on posting a request. Returns when the adapter can start on it. */
    long ringDoorbell(WorkRequest request, FlowAdapter adapter, long context) {
        return inOrder(request, adapter.ringDoorbell(core(), request, context));
    }

    /** The connection that carries the responses to the reads and atomics of another. */
    FlowConnection responsesTo(FlowConnection asker) {
        return connectionTo(
                asker.endpoint.id(),
                asker.peerAdapter.rail(),
                asker.adapter.rail(),
                asker.channel,
                asker.trafficClass.number,
                true);
    }

    @Override
    public long streamedBytes(WorkRequest write, long timePs) {
        long key = Connection.keyOf(id(), write.rail(), write.peer(), write.destinationAdapter(), write.channel());
        FlowConnection connection = find(key, write.trafficClass(), false);
        return connection == null
                ? 0
                : (long) (connection.shareSent(timePs) * (double) write.local().sizeBytes());
    }

    /** An idle connection goes by itself, so this only gives up the two contexts. */
    @Override
    public void disconnect(WorkRequest finished, Endpoint peer) {
        int rail = finished.rail();
        int peerRail = finished.destinationAdapter();
        stack.removeContext(rail, Connection.keyOf(id(), rail, peer.id(), peerRail, finished.channel()));
        ((FlowStack) peer.stack())
                .removeContext(peerRail, Connection.keyOf(peer.id(), peerRail, id(), rail, finished.channel()));
    }

    private @Nullable FlowConnection find(long key, int trafficClass, boolean responses) {
        for (FlowConnection known = open[chainOf(key)]; known != null; known = known.nextOpen) {
            if (known.key == key && known.trafficClass.number == trafficClass && known.carriesResponses == responses) {
                return known;
            }
        }
        return null;
    }

    private FlowConnection connectionTo(
            int peer, int rail, int peerRail, int channel, int trafficClass, boolean responses) {
        long key = Connection.keyOf(id(), rail, peer, peerRail, channel);
        FlowConnection known = find(key, trafficClass, responses);
        if (known != null) {
            return known;
        }

        FlowConnection opened = new FlowConnection(this, rail, peer, peerRail, channel, trafficClass, responses);
        boolean isBack = stack.open(opened);
        kept = stack.hasFewContexts() ? kept + (isBack ? 1 : 0) : LEAST_KEPT;
        if (count >= Math.max(kept, 2 * busy)) {
            rehash(Math.max(LEAST_KEPT, Integer.highestOneBit(count)), false);
            busy = count;
        } else if (count >= open.length) {
            rehash(2 * open.length, true);
        }
        add(opened);
        return opened;
    }

    private void rehash(int chains, boolean keepsIdle) {
        @Nullable FlowConnection[] old = open;
        open = new FlowConnection[chains];
        count = 0;
        for (FlowConnection chain : old) {
            for (FlowConnection next = chain; next != null; ) {
                FlowConnection connection = next;
                next = connection.nextOpen;
                connection.nextOpen = null;
                if (keepsIdle || connection.unfinished > 0) {
                    add(connection);
                }
            }
        }
    }

    private void add(FlowConnection connection) {
        int chain = chainOf(connection.key);
        connection.nextOpen = open[chain];
        open[chain] = connection;
        count++;
    }

    private int chainOf(long key) {
        return (int) HashCommon.mix(key) & (open.length - 1);
    }
}

package io.fabricbench.emulator.transport;

import io.fabricbench.emulator.adapter.Adapter;
import io.fabricbench.emulator.adapter.Frame;
import io.fabricbench.emulator.engine.RandomStream;
import io.fabricbench.emulator.network.WorkRequest;
import io.fabricbench.emulator.transport.congestion.CongestionControl;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A transport that keeps a connection for each pair of endpoints. A connection is made on first use, for free. */
public final class ConnectedTransport implements Transport {

    private final PacketStack stack;
    private final Function<Connection.Ends, Connection> factory;
    private final Long2ObjectOpenHashMap<Connection> connections = new Long2ObjectOpenHashMap<>(2);
    private final long[] contexts;
    private final long[] mostContexts;
    private boolean hasDisconnected;

    /**
     * The two connections used last. A host mostly sends on one and receives on another, so this saves most look-ups.
     */
    private @Nullable Connection latest;

    private @Nullable Connection before;

    private ConnectedTransport(PacketStack stack, Function<Connection.Ends, Connection> factory) {
        this.stack = stack;
        this.factory = factory;
        this.contexts = new long[stack.rails()];
        this.mostContexts = new long[stack.rails()];
    }

    /**
     * Builds each host's transport from a factory of connections, which is handed each connection's congestion control.
     */
    public static Function<PacketStack, Transport> of(
            TransportKind.Setup setup, BiFunction<Connection.Ends, CongestionControl, Connection> factory) {
        LongFunction<CongestionControl> controls = setup.controls();
        return stack -> new ConnectedTransport(
                stack,
                ends -> factory.apply(ends, controls.apply(ends.adapter().port().bitsPerSecond())));
    }

    @Override
    public void post(PacketEndpoint from, WorkRequest request) {
        Adapter adapter = stack.adapter(request.rail());
        int peerAdapter = request.destinationAdapter();
        long key = Connection.keyOf(from.id(), adapter.rail(), request.peer(), peerAdapter, request.channel());
        Connection known = find(key, request.trafficClass());
        Connection connection = known != null
                ? known
                : open(new Connection.Ends(
                        from, adapter, request.peer(), peerAdapter, request.channel(), request.trafficClass(), key));
        stack.node().at(from.ringDoorbell(request, adapter, key), unused -> connection.enqueue(request), 0);
    }

    @Override
    public boolean receive(Adapter adapter, Frame frame) {
        ConnectionFrame header = (ConnectionFrame) frame;
        long key = Connection.keyOf(
                header.destination, adapter.rail(), header.source, header.sourceAdapter, header.channel);
        Connection connection = find(key, header.trafficClass());
        if (connection == null) {
            if (hasDisconnected && header.isLeftOver(stack)) {
                return false;
            }
            connection = open(new Connection.Ends(
                    stack.endpoint(header.destination),
                    adapter,
                    header.source,
                    header.sourceAdapter,
                    header.channel,
                    header.trafficClass(),
                    key));
        }
        return connection.accept(header);
    }

    @Override
    public void disconnect(Connection.Ends ends) {
        hasDisconnected = true;
        latest = null;
        before = null;
        Connection closed = connections.remove(inClass(ends.key(), ends.trafficClass()));
        if (closed != null) {
            contexts[closed.adapter.rail()]--;
        }
    }

    @Override
    public long contexts(int rail) {
        return mostContexts[rail];
    }

    private @Nullable Connection find(long key, int trafficClass) {
        Connection connection = latest;
        if (connection != null && connection.key() == key && connection.trafficClass() == trafficClass) {
            return connection;
        }
        connection = before != null && before.key() == key && before.trafficClass() == trafficClass
                ? before
                : connections.get(inClass(key, trafficClass));
        return connection == null ? null : use(connection);
    }

    private Connection open(Connection.Ends ends) {
        Connection connection = factory.apply(ends);
        connections.put(inClass(ends.key(), ends.trafficClass()), connection);
        int rail = ends.adapter().rail();
        mostContexts[rail] = Math.max(mostContexts[rail], ++contexts[rail]);
        return use(connection);
    }

    private Connection use(Connection connection) {
        before = latest;
        latest = connection;
        return connection;
    }

    /** Each class has connections of its own. */
    private static long inClass(long key, int trafficClass) {
        return trafficClass == 0 ? key : key ^ RandomStream.mix(Long.MIN_VALUE + trafficClass);
    }
}

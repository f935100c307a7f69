package io.fabricbench.emulator.flow;

import org.jspecify.annotations.Nullable;

/**
 * The paths of one connection, out and back, and which of them its next single packet takes. They are part of the {@link
 * FlowConnection}, as an object of their own would be a cache miss for each message.
 */
abstract class ConnectionPaths {
    private static final Path[] NONE = {};

    Path[] pathsOut = NONE;
    Path[] pathsBack = NONE;

    /** The {@linkplain FlowFabric#version version} of the fabric that they belong to. */
    int pathsVersion = -1;

    /** The one path in each direction, if it has just one. Most connections do, and then read no array. */
    private @Nullable Path onlyOut;

    private @Nullable Path onlyBack;
    private int turn;
    private int last;

    /** Brings them up to date with the fabric. Returns whether both directions have a path. */
    boolean findPaths(FlowConnection connection) {
        FlowFabric fabric = connection.network.fabric;
        if (pathsVersion != fabric.version()) {
            FlowPaths paths = connection.network.paths;
            pathsVersion = fabric.version();
            pathsOut = paths.between(connection.adapter, connection.peerAdapter, connection.key);
            pathsBack = paths.between(connection.peerAdapter, connection.adapter, connection.peerKey);
            onlyOut = pathsOut.length == 1 ? pathsOut[0] : null;
            onlyBack = pathsBack.length == 1 ? pathsBack[0] : null;
            last = 0;
        }
        return (onlyOut != null && onlyBack != null) || (pathsOut.length > 0 && pathsBack.length > 0);
    }

    Path shortestPath() {
        return onlyOut != null ? onlyOut : pathsOut[0];
    }

    /** Sprayed packets take the paths in turn. Under adaptive routing a packet keeps to the last path if that is quicker. */
    Path nextPath(long leavesPs, FlowClass trafficClass, FlowSpec spec) {
        if (onlyOut != null) {
            return onlyOut;
        }
        if (spec.keepsShares()) {
            return inTurn(pathsOut);
        }
        int next = Math.floorMod(turn++, pathsOut.length);
        if (pathsOut[next].delayPs(leavesPs, trafficClass) <= pathsOut[last].delayPs(leavesPs, trafficClass)) {
            last = next;
        }
        return pathsOut[last];
    }

    /** The way for the next acknowledgement, or null if a fault has left none. */
    @Nullable
    Path nextPathBack() {
        return onlyBack != null || pathsBack.length == 0 ? onlyBack : inTurn(pathsBack);
    }

    private Path inTurn(Path[] choices) {
        Path path = choices[Math.floorMod(turn++, choices.length)];
        return path.detour() ? choices[0] : path;
    }

    /** The time from when a packet is asked for until its acknowledgement is back, on an idle fabric. */
    long roundTripPs(long fetchPs, int packetBytes, FlowSpec spec) {
        boolean cutThrough = spec.fabric().cutThrough();
        return fetchPs
                + pathsOut[0].idlePs(packetBytes, cutThrough)
                + spec.adapter().latencyPs()
                + pathsBack[0].idlePs(spec.traits().ackBytes(), cutThrough);
    }
}

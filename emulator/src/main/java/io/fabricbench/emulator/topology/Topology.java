package io.fabricbench.emulator.topology;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One rail's hosts, switches and cables. Only a file gives a host several cables within one topology. */
public interface Topology {
    int MAX_HOSTS = 1 << 18;
    int MAX_PORTS = 1 << 16;

    /**
     * The far end of a cable.
     *
     * @param index a host or a switch
     * @param port a switch's port, or which of a host's cables this is
     * @param bitsPerSecond the cable's own rate, or 0 for the fabric's
     * @param latencyPs the cable's own latency, or 0 for the fabric's
     */
    record Peer(boolean isHost, int index, int port, long bitsPerSecond, long latencyPs) {
        public long rateOr(long usualBitsPerSecond) {
            return bitsPerSecond > 0 ? bitsPerSecond : usualBitsPerSecond;
        }

        public long latencyOr(long usualLatencyPs) {
            return latencyPs > 0 ? latencyPs : usualLatencyPs;
        }

        static Peer host(int host) {
            return new Peer(true, host, 0, 0, 0);
        }

        static Peer switchPort(int index, int port) {
            return new Peer(false, index, port, 0, 0);
        }
    }

    int hosts();

    int switches();

    /** Cables between switches. */
    long fabricLinks();

    int ports(int switchIndex);

    /** What a port is cabled to, if anything. */
    @Nullable
    Peer peer(int switchIndex, int port);

    /** The switch port that one of a host's cables goes to. */
    Peer uplink(int host, int cable);

    String switchName(int switchIndex);

    /** The name of the group of like cables that a port to another switch belongs to. */
    String tier(int switchIndex, int port);

    /** The most links on a shortest route between two hosts. */
    int diameter();

    /** About the most that the cables of such a route add up to, given the latency of one that has none of its own. */
    default long longestFlightPs(long usualLatencyPs) {
        return diameter() * usualLatencyPs;
    }

    /** The rate of the fastest cable to a host, given that of one that has none of its own. */
    default long fastestHostRate(long usualBitsPerSecond) {
        return usualBitsPerSecond;
    }

    /** The routes while no link has failed. */
    Router router(Routing routing, int lanes);

    /** How many virtual lanes those routes need to stay free of deadlock, given how many there are. */
    int lanesNeeded(Routing routing, int available);

    /** Where a switch stands, from 0 to 1. Switches that exchange many packets should stand close. */
    default double position(int switchIndex) {
        return (double) switchIndex / switches();
    }

    /** Its switches as nodes to draw, with about {@code most} side by side at most. */
    default Sketch sketch(int most) {
        return LevelSketch.of(this, most);
    }

    /** Whether its usual routes are other than all the shortest ones, and so worth keeping when links fail. */
    default boolean hasRoutesOfItsOwn() {
        return false;
    }

    /** Whether its router keeps a table for each destination even while no link has failed. */
    default boolean routesByTables() {
        return false;
    }

    default int cables(int host) {
        return 1;
    }

    /** The most cables that a host has. */
    default int mostCables() {
        return 1;
    }

    default long hostLinks() {
        return hosts();
    }

    default String hostName(int host) {
        return "host" + host;
    }

    /** The host with this name or number, or -1. */
    default int findHost(String name) {
        return hostNumber(name, hosts());
    }

    default String noSuchHost(String name) {
        return "there is no host %s; the topology's %d hosts are %s to %s"
                .formatted(name, hosts(), hostName(0), hostName(hosts() - 1));
    }

    /** The number in a name such as {@code 12} or {@code host12}, or -1 if there is none below the bound. */
    static int hostNumber(String name, int bound) {
        String digits = name.startsWith("host") ? name.substring("host".length()) : name;
        return digits.matches("[0-9]{1,9}") && Integer.parseInt(digits) < bound ? Integer.parseInt(digits) : -1;
    }

    /** The switch with this name, or -1. */
    default int findSwitch(String name) {
        return IntStream.range(0, switches())
                .filter(index -> switchName(index).equals(name))
                .findFirst()
                .orElse(-1);
    }
}

package io.fabricbench.emulator.fabric;

import io.fabricbench.emulator.topology.Topology;

/**
 * What the fabric must know of the adapters at its edge.
 *
 * @param adapterLatencyPs the time from a packet's or a credit's arrival until an adapter acts on it
 * @param wantsMarks whether their transport reacts to ECN
 */
public record Edge(int rails, long adapterLatencyPs, int maxPacketBytes, boolean wantsMarks) {
    /** How many copies of the topology there are: one for each rail, unless its hosts have several cables already. */
    public int planes(Topology topology) {
        return topology.mostCables() > 1 ? 1 : rails;
    }

    public int rails(Topology topology, int host) {
        return planes(topology) * topology.cables(host);
    }
}

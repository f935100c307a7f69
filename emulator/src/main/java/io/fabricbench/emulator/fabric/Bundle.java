package io.fabricbench.emulator.fabric;

import io.fabricbench.emulator.engine.Time;

/** All the cables between two nodes of a {@link FabricMap}, or within one, on every rail. */
public final class Bundle {
    private final long[] mostBusyPsByPlane;
    private int from;
    private int to;
    private long links;
    private long linksDown;
    private long linksDegraded;
    private double totalBusyPs;
    private long mostBusyPs = -1;
    private long mostStallPs;

    Bundle(int planes) {
        mostBusyPsByPlane = new long[planes];
    }

    /** Counts one direction of a cable. */
    void add(Port port, int plane, int fromNode, int toNode) {
        links++;
        linksDown += port.down || port.firstLane.far.port.down ? 1 : 0;
        linksDegraded += port.psPerByte > Time.psPerByte(port.cable.bitsPerSecond()) ? 1 : 0;
        totalBusyPs += (double) port.busyPs;
        mostStallPs = Math.max(mostStallPs, port.stallPs);
        mostBusyPsByPlane[plane] = Math.max(mostBusyPsByPlane[plane], port.busyPs);
        if (port.busyPs > mostBusyPs) {
            mostBusyPs = port.busyPs;
            from = fromNode;
            to = toNode;
        }
    }

    /** The node that the busiest link leaves. */
    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    public long cables() {
        return links / 2;
    }

    public long cablesDown() {
        return linksDown / 2;
    }

    public long cablesDegraded() {
        return linksDegraded / 2;
    }

    public long meanBusyPs() {
        return (long) (totalBusyPs / (double) links);
    }

    public long mostBusyPs() {
        return mostBusyPs;
    }

    public long mostBusyPs(int plane) {
        return mostBusyPsByPlane[plane];
    }

    public long mostStallPs() {
        return mostStallPs;
    }
}

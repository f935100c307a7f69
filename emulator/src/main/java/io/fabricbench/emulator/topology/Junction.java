package io.fabricbench.emulator.topology;

/** What a router may know of the switch at hand: its own ports, and nothing beyond them. */
public interface Junction {
    /** The load of a port whose link is down. */
    long DEAD = Long.MAX_VALUE / 4;

    int index();

    boolean isDown(int port);

    /** How long the bytes that wait for a port, or that it has not had credit for, take to send. */
    long loadPs(int port);

    /** Room for a list of ports. */
    int[] scratch();
}

package io.fabricbench.emulator.fabric;

/** The packets from one input lane that wait for one output lane: a virtual output queue. Never empty while in use. */
final class InputQueue {
    Lane input;
    Packet head;
    Packet tail;

    /** The next queue in its output's ring, or in the switch's list of spare ones, where the last points to itself. */
    InputQueue next = this;

    InputQueue(Lane input, Packet packet) {
        this.input = input;
        this.head = packet;
        this.tail = packet;
    }
}

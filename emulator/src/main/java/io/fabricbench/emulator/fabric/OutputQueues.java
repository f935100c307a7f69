package io.fabricbench.emulator.fabric;

import org.jspecify.annotations.Nullable;

/** The virtual output queues of one switch. Each output lane serves its inputs in turn, a packet at a time. */
final class OutputQueues {
    private @Nullable InputQueue spare;

    /** Queues a packet. Returns whether the output lane was empty. */
    boolean add(Lane output, Lane input, Packet packet) {
        output.port.queuedBytes += packet.wireBytes;
        InputQueue last = output.lastQueue;
        if (last != null) {
            InputQueue queue = last;
            do {
                if (queue.input == input) {
                    queue.tail.next = packet;
                    queue.tail = packet;
                    return false;
                }
                queue = queue.next;
            } while (queue != last);
        }
        InputQueue added = queueOf(input, packet);
        added.next = last == null ? added : last.next;
        if (last != null) {
            last.next = added;
        }
        output.lastQueue = added;
        return last == null;
    }

    /** Takes the packet whose turn it is off a lane, given the lane's last queue. */
    void removeNext(Lane output, InputQueue last) {
        InputQueue served = last.next;
        Packet packet = served.head;
        output.port.queuedBytes -= packet.wireBytes;
        Packet following = packet.next;
        if (following != null) {
            packet.next = null;
            served.head = following;
            output.lastQueue = served;
            return;
        }
        if (served == last) {
            output.lastQueue = null;
        } else {
            last.next = served.next;
        }
        served.next = spare == null ? served : spare;
        spare = served;
    }

    private InputQueue queueOf(Lane input, Packet packet) {
        InputQueue queue = spare;
        if (queue == null) {
            return new InputQueue(input, packet);
        }
        spare = queue.next == queue ? null : queue.next;
        queue.input = input;
        queue.head = packet;
        queue.tail = packet;
        return queue;
    }
}

package io.fabricbench.emulator.engine;

import java.util.Arrays;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The messages on their way to one node, in no order, and the node's place in its partition's agenda. */
final class Inbox {
    /** A message due more than this many windows ahead waits in a heap, so that it is not looked at in each. */
    private static final int NEAR_WINDOWS = 8;

    private final Agenda agenda;
    private final int slot;
    private long nextPs = Time.NEVER;
    private Message[] near = new Message[4];
    private int count;
    private @Nullable PriorityQueue<Message> far;

    Inbox(Agenda agenda, int slot) {
        this.agenda = agenda;
        this.slot = slot;
    }

    void add(Message message) {
        if (count == near.length) {
            near = Arrays.copyOf(near, 2 * count);
        }
        near[count++] = message;
        wakeAt(message.duePs);
    }

    void wakeAt(long timePs) {
        if (timePs < nextPs) {
            nextPs = timePs;
            agenda.lower(slot, timePs);
        }
    }

    /** Records when the node is next due, after a visit. */
    long sleepUntil(long timePs) {
        nextPs = timePs;
        return timePs;
    }

    /** Moves what is due before {@code endPs} to {@code due}, and returns the time of the first message left. */
    long collect(long endPs, long windowPs, Arrivals due) {
        long firstLeftPs = Time.NEVER;
        long farPs = endPs + NEAR_WINDOWS * windowPs;
        Message[] messages = near;
        int kept = 0;
        for (int index = 0; index < count; index++) {
            Message message = messages[index];
            if (message.duePs < endPs) {
                due.add(message);
            } else if (message.duePs < farPs) {
                messages[kept++] = message;
                firstLeftPs = Math.min(firstLeftPs, message.duePs);
            } else {
                if (far == null) {
                    far = new PriorityQueue<>(Arrivals.ORDER);
                }
                far.add(message);
            }
        }
        count = kept;
        return far == null ? firstLeftPs : Math.min(firstLeftPs, collectFar(far, endPs, due));
    }

    private static long collectFar(PriorityQueue<Message> heap, long endPs, Arrivals due) {
        for (Message first = heap.peek(); first != null; first = heap.peek()) {
            if (first.duePs >= endPs) {
                return first.duePs;
            }
            due.add(heap.remove());
        }
        return Time.NEVER;
    }
}

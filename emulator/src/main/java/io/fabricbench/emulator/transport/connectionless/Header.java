package io.fabricbench.emulator.transport.connectionless;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a FIFO message asks of the software that receives it. It travels by value, so it is immutable. */
sealed interface Header {
    /** What a message that carries no data costs on the wire. */
    int CONTROL_BYTES = 32;

    /** Data for the next receive that is posted for a rail and channel. Unless it is staged, the transport copies it there. */
    record Send(int rail, int channel, @Nullable Object note, boolean staged) implements Header {}

    /** Data for exposed memory. With no data, it is the end of a write whose data went by RDMA. */
    record Put(int key, long offset, @Nullable Object note) implements Header {}

    record Get(int ticket, int key, long offset, long bytes) implements Header {}

    record Atomic(int ticket, int key, long offset, boolean adds, long operand, long compare) implements Header {}

    /** The data of a {@link Get}, or the old value of an {@link Atomic}. */
    record Answer(int ticket, long value) implements Header {}

    /** Asks for contexts of one rail's adapter. */
    record Borrow(int ticket, int rail, int count) implements Header {}

    record Lent(int ticket, List<Loan> loans) implements Header {}

    record Return(int rail, List<Loan> loans) implements Header {}
}

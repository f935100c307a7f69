package io.fabricbench.emulator.mpi.scheme;

import io.fabricbench.emulator.host.Buffer;

/** One end of a message under way. It ends when no bytes are left. */
final class Leg {
    final int id;
    final int peer;
    final Buffer user;
    final Pattern pattern;
    final Runnable done;

    /** The contiguous copy, on a side that makes one. */
    Buffer staged = Buffer.EMPTY;

    int key;
    long leftBytes;

    Leg(int id, int peer, Buffer user, Runnable done) {
        this.id = id;
        this.peer = peer;
        this.user = user;
        this.pattern = Pattern.of(user);
        this.done = done;
        this.leftBytes = user.sizeBytes();
    }

    boolean isStaged() {
        return staged.sizeBytes() > 0;
    }

    /** What the adapter reads or writes. */
    Buffer onWire() {
        return isStaged() ? staged : user;
    }

    /** How the message lies in that. */
    Pattern wirePattern() {
        return isStaged() ? Pattern.of(staged) : pattern;
    }
}

package io.fabricbench.emulator.transport;

import io.fabricbench.emulator.adapter.Adapter;
import io.fabricbench.emulator.adapter.AdapterSpec;
import io.fabricbench.emulator.adapter.Frame;
import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.host.Core;
import io.fabricbench.emulator.host.HostSpec;
import io.fabricbench.emulator.run.RunFailure;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One process's handle on the transport: where it posts work and receives, and polls for completions. */
public final class Endpoint {
    public static final int MAX_PER_HOST = 1 << 12;

    private final Station station;
    private final int id;
    private final Core core;
    private final int jobKey;
    private final ArrayDeque<Completion> completions = new ArrayDeque<>(2);
    private final ArrayDeque<Buffer> receives = new ArrayDeque<>(0);
    private final List<Runnable> awaitingReceive = new ArrayList<>(0);
    private LongFunction<Buffer> pool = bytes -> Buffer.EMPTY;
    private long pooledReceives;
    private long interruptedPs;

    /** Receives for one connection alone, which does not use the others. Made on first use. */
    private @Nullable Long2ObjectOpenHashMap<ArrayDeque<Buffer>> ownReceives;

    private Runnable wake = () -> {};
    private @Nullable Matcher matcher;

    /** When the last descriptor reached its adapter. A later one never overtakes it. */
    private long submittedPs;

    Endpoint(Station station, int slot, Core core, int jobKey) {
        this.station = station;
        this.id = station.host().index() * MAX_PER_HOST + slot;
        this.core = core;
        this.jobKey = jobKey;
    }

    public static int hostOf(int endpointId) {
        return endpointId / MAX_PER_HOST;
    }

    static int slotOf(int endpointId) {
        return endpointId % MAX_PER_HOST;
    }

    /** Its address, for any other endpoint. */
    public int id() {
        return id;
    }

    /** The same for all the processes of one job, and for no others. */
    public int jobKey() {
        return jobKey;
    }

    public Station station() {
        return station;
    }

    public Core core() {
        return core;
    }

    /** Names what to wake when there is something to poll for. */
    public void onCompletion(Runnable action) {
        wake = action;
    }

    /** Has its adapters offer each arriving send to a matcher first. */
    public void matchWith(Matcher onAdapter) {
        matcher = onAdapter;
    }

    Matcher.@Nullable Claim claim(Adapter adapter, Frame first) {
        return matcher == null ? null : matcher.claim(adapter, first);
    }

    public void post(WorkRequest request) {
        station.node().count(Counter.DESCRIPTORS, 1);
        station.transport().post(this, request);
    }

    public void postReceive(Buffer buffer) {
        postReceive(receives, buffer);
    }

    /** Posts a receive for the sends of one peer on one rail and channel, as on a queue pair of their own. */
    public void postReceive(int peer, int rail, int channel, Buffer buffer) {
        if (ownReceives == null) {
            ownReceives = new Long2ObjectOpenHashMap<>(2);
        }
        postReceive(ownReceives.computeIfAbsent(queueKey(peer, rail, channel), unused -> new ArrayDeque<>()), buffer);
    }

    private static long queueKey(int peer, int rail, int channel) {
        return ((long) channel * AdapterSpec.MAX_RAILS + rail) << Integer.SIZE | peer;
    }

    private void postReceive(ArrayDeque<Buffer> queue, Buffer buffer) {
        HostSpec host = station.host().spec();
        core.spend(host.receivePostPs() + (buffer.pieces() - 1) * host.piecePs());
        queue.addLast(buffer);
        receivePosted();
    }

    /** Posts many interchangeable buffers at set-up, which are made only when a message of some size needs one. */
    public void postPool(long count, LongFunction<Buffer> bufferOfSize) {
        pooledReceives = count;
        pool = bufferOfSize;
    }

    /** Posts one of the pool's buffers again. */
    public void repostPooled() {
        core.spend(station.host().spec().receivePostPs());
        pooledReceives++;
        receivePosted();
    }

    /** {@linkplain Core#interrupt Interrupts} its core on this endpoint's account. */
    public void interrupt(Runnable handler) {
        interruptedPs += core.interrupt(handler);
    }

    /** All the time that has been taken on its account. */
    public long interruptedPs() {
        return interruptedPs;
    }

    /** Takes the oldest completion, if there is one. */
    public @Nullable Completion poll() {
        Completion completion = completions.pollFirst();
        if (completion != null) {
            core.spend(station.host().spec().pollPs());
        }
        return completion;
    }

    /** Polls once, and says whether anything came. Ended work is followed up here, and failed work fails the run. */
    public boolean poll(Consumer<Completion> onArrival) {
        Completion completion = poll();
        if (completion instanceof Completion.Done done) {
            done.action().run();
        } else if (completion instanceof Completion.Failed failed) {
            throw new RunFailure(failed.reason());
        } else if (completion != null) {
            onArrival.accept(completion);
        }
        return completion != null;
    }

    /** For transports: spends the CPU's time on posting a request. Returns when the adapter can start on it. */
    public long ringDoorbell(WorkRequest request, Adapter adapter, long context) {
        boolean isShort = adapter.spec().offload().isShort(request.commandBytes());
        if (request.isByAdapter()) {
            return adapter.start(
                    station.node().nowPs(),
                    isShort && (request.opcode().fetches() || request.isInline(adapter.spec())),
                    context);
        }
        int pieces = request.local().pieces();
        if (pieces > adapter.spec().maxPieces()) {
            throw new RunFailure("A work request has %d pieces, and the adapter's max_sge is %d."
                    .formatted(pieces, adapter.spec().maxPieces()));
        }
        HostSpec host = station.host().spec();
        core.spend(host.postPs() + (pieces - 1) * host.piecePs());
        long inlineBytes = request.isInline(adapter.spec()) ? request.messageBytes() : 0;
        long readyPs = isShort
                ? adapter.submitShort(core.nowPs(), inlineBytes, context)
                : adapter.submit(core.nowPs(), pieces, inlineBytes, context);
        submittedPs = Math.max(submittedPs, readyPs);
        return submittedPs;
    }

    /** For transports: the buffer for a send that has begun to arrive, or null if none is posted. */
    public @Nullable Buffer takeReceive(int peer, int rail, int channel, long bytes) {
        ArrayDeque<Buffer> own = ownReceives == null ? null : ownReceives.get(queueKey(peer, rail, channel));
        return own == null ? takeReceive(bytes) : own.pollFirst();
    }

    /** As above, from the receives that all connections share. */
    public @Nullable Buffer takeReceive(long bytes) {
        if (receives.isEmpty() && pooledReceives > 0) {
            pooledReceives--;
            return pool.apply(bytes);
        }
        return receives.pollFirst();
    }

    /** For transports: runs an action once, when a receive is next posted. */
    public void awaitReceive(Runnable action) {
        awaitingReceive.add(action);
    }

    private void receivePosted() {
        for (int index = 0; index < awaitingReceive.size(); index++) {
            station.node().at(core.nowPs(), awaitingReceive.get(index));
        }
        awaitingReceive.clear();
    }

    /** Has an adapter write a completion, on which the process runs an action. */
    public void complete(Adapter adapter, Runnable action) {
        complete(adapter.writeCompletion(), new Completion.Done(action));
    }

    /** For transports: makes a completion visible at the given time. */
    public void complete(long timePs, Completion completion) {
        station.node()
                .at(
                        timePs,
                        unused -> {
                            completions.addLast(completion);
                            wake.run();
                        },
                        0);
    }
}

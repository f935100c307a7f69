package io.fabricbench.emulator.adapter;

import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.engine.Resource;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.host.Bus;
import io.fabricbench.emulator.host.BusSpec;
import io.fabricbench.emulator.host.Core;
import io.fabricbench.emulator.network.Offload;
import io.fabricbench.emulator.network.WorkRequest;
import io.fabricbench.emulator.run.RunFailure;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stages of an adapter between its host's cores and memory and its port: doorbells, DMA over the bus, the engines
 * that set its message rate, its caches and its offloads. Each call books the time that a step takes. It knows nothing
 * of frames, so the flow model uses it too.
 */
public class AdapterPipeline implements Offload {
    private static final int DOORBELL_BYTES = 8;
    private static final int DESCRIPTOR_BYTES = 48;
    private static final int SGE_BYTES = 16;
    private static final int MAX_PUSHED_BYTES = 256;
    private static final int COMPLETION_BYTES = 64;
    private static final int TRANSLATION_BYTES = 64;

    private final EventNode node;
    private final int rail;
    private final AdapterSpec spec;
    private final Bus bus;

    private final Resource sendEngine;
    private final Resource receiveEngine;
    private final Resource datapath;
    private final OffloadUnits units;
    private final @Nullable AdapterCache contexts;
    private final @Nullable AdapterCache translations;

    /** When the receiving side reaches the current frame. It handles frames in order. */
    private long handledPs;

    /** When the last thing written to host memory has left the adapter. */
    private long writtenPs;

    /** When the misses of {@link #beginMessageLate} end. They are served one after another. */
    private long lateMissesEndPs;

    public AdapterPipeline(EventNode node, int rail, AdapterSpec spec, Bus bus) {
        this.node = node;
        this.rail = rail;
        this.spec = spec;
        this.bus = bus;

        this.sendEngine = node.addResource(Part.ADAPTER);
        this.receiveEngine = node.addResource(Part.ADAPTER);
        this.datapath = node.addResource(Part.ADAPTER);
        this.units = new OffloadUnits(node, spec.offload());
        this.contexts = spec.contextCache() == 0
                ? null
                : new AdapterCache(node, bus, spec.contextCache(), spec.contextBytes(), spec.missPs());
        this.translations = spec.translationCache() == 0
                ? null
                : new AdapterCache(node, bus, spec.translationCache(), TRANSLATION_BYTES, spec.missPs());
    }

    @Override
    public void preloadCaches() {
        Stream.of(contexts, translations).filter(Objects::nonNull).forEach(AdapterCache::preload);
    }

    @Override
    public long busBusyPs() {
        return bus.busyPs();
    }

    @Override
    public void neverMissCaches() {
        Stream.of(contexts, translations).filter(Objects::nonNull).forEach(AdapterCache::holdAll);
    }

    public int rail() {
        return rail;
    }

    public AdapterSpec spec() {
        return spec;
    }

    public BusSpec busSpec() {
        return bus.spec();
    }

    /**
     * Posts a work request, at a core's expense unless the adapter issues it by itself. Returns when sending can start.
     *
     * @param context the key of the request's connection in the cache of contexts
     */
    public long ringDoorbell(Core core, WorkRequest request, long context) {
        boolean isShort = spec.offload().isShort(request.commandBytes());
        if (request.isByAdapter()) {
            return start(node.nowPs(), isShort && (request.opcode().fetches() || spec.isInline(request)), context);
        }
        int pieces = request.local().pieces();
        if (pieces > spec.maxPieces()) {
            throw new RunFailure("A work request has %d pieces, and the adapter's max_sge is %d."
                    .formatted(pieces, spec.maxPieces()));
        }
        core.spend(request.postPs(core.host().spec()));
        long inlineBytes = spec.isInline(request) ? request.messageBytes() : 0;
        // The CPU writes a short command whole to the short-message unit.
        return isShort
                ? start(bus.push(core.nowPs(), DESCRIPTOR_BYTES + inlineBytes), true, context)
                : submit(core.nowPs(), pieces, inlineBytes, context);
    }

    /** Moves a descriptor from a CPU that rings the doorbell at the given time. Returns when sending can start. */
    public long submit(long rungPs, int pieces, long inlineBytes, long context) {
        long bytes = DESCRIPTOR_BYTES + (inlineBytes > 0 ? inlineBytes : (long) pieces * SGE_BYTES);
        long arrivedPs = spec.descriptorPush() && (inlineBytes > 0 || bytes <= MAX_PUSHED_BYTES)
                ? bus.push(
                        node.spent(Part.BUS, rungPs, rungPs + Time.transferPs(inlineBytes, spec.inlinePsPerByte())),
                        bytes)
                : bus.readUrgently(bus.push(rungPs, DOORBELL_BYTES), bytes);
        return start(arrivedPs, false, context);
    }

    /** Starts a command that reaches the adapter at the given time. Returns when sending can start. */
    private long start(long arrivedPs, boolean isShort, long context) {
        long readyPs = isShort ? arrivedPs : units.startDma(arrivedPs);
        return sendEngine.use(lookUpContext(context, readyPs), spec.messagePs());
    }

    @Override
    public boolean chainsEvents() {
        return spec.offload().chainedEvents();
    }

    @Override
    public long fireEvent() {
        return units.fireEvent(node.nowPs());
    }

    @Override
    public long postReceive(long postedPs, long entries) {
        return units.match(bus.push(postedPs, DESCRIPTOR_BYTES), entries);
    }

    @Override
    public void match(long entries) {
        handledPs = units.match(handledPs(), entries);
    }

    /** Charges for starting the response to the read that has just arrived. */
    public void beginAnswer() {
        handledPs = units.startDma(handledPs());
    }

    /**
     * Fetches one packet's payload from a buffer, by DMA unless it came inline. Returns when the packet is in the adapter.
     *
     * @param dataBytes the part of the payload that lies in the buffer; the rest is software's header
     */
    public long fetchPayload(long readyPs, Buffer from, long offset, int dataBytes, int payloadBytes, boolean inline) {
        long fetchedPs = inline || payloadBytes == 0
                ? readyPs
                : bus.read(
                        translate(from, offset, dataBytes, readyPs),
                        payloadBytes,
                        from.piecesWithin(offset, dataBytes));
        return datapath.use(fetchedPs, Time.transferPs(payloadBytes, spec.totalPsPerByte()));
    }

    /** What {@link #fetchPayload} takes when nothing is in its way and no cache misses. */
    public long idleFetchPs(int payloadBytes, int pieces, boolean inline) {
        BusSpec over = bus.spec();
        long readPs = inline
                ? 0
                : over.readRequestPs(payloadBytes, pieces)
                        + over.transferPs(payloadBytes, pieces)
                        + 2 * over.latencyPs();
        return readPs + Time.transferPs(payloadBytes, spec.totalPsPerByte());
    }

    /**
     * Looks up the translations of a whole buffer at once, and returns when the first is available. To keep that quick, all
     * the translations of its allocation count as one group.
     */
    public long translateAll(Buffer buffer, long readyPs) {
        if (translations == null || buffer.sizeBytes() == 0) {
            return readyPs;
        }
        return translations.use(
                buffer.allocationAddress() / spec.translationBytes(),
                entriesFor(buffer.sizeBytes()),
                entriesFor(buffer.allocationBytes()),
                readyPs);
    }

    private int entriesFor(long bytes) {
        return (int) Math.min(1 << 30, (bytes + spec.translationBytes() - 1) / spec.translationBytes());
    }

    /** Counts the time of payload that moved as a flow, and so was not booked packet by packet. */
    public void countBusy(long fromMemoryPs, long toMemoryPs, long datapathPs) {
        bus.countBusy(fromMemoryPs, toMemoryPs);
        datapath.countBusy(datapathPs);
    }

    /** Charges for a message whose first frame has just arrived. */
    public void beginMessage(long context) {
        long readyPs = handledPs();
        handledPs = receiveEngine.use(lookUpContext(context, readyPs), spec.messagePs());
    }

    /**
     * As {@link #beginMessage}, on the last frame of a message whose first came some time ago. A miss has had that time to
     * be served.
     */
    public void beginMessageLate(long context, long agoPs) {
        long readyPs = handledPs();
        long askedPs = Math.max(readyPs, lateMissesEndPs);
        long foundPs = lookUpContext(context, askedPs);
        if (foundPs > askedPs) {
            lateMissesEndPs = foundPs;
            readyPs = node.spent(Part.BUS, readyPs, Math.max(readyPs, foundPs - agoPs));
        }
        handledPs = receiveEngine.use(readyPs, spec.messagePs());
    }

    @Override
    public long handledPs() {
        return Math.max(handledPs, node.nowPs());
    }

    /** Writes the payload of the packet that has just arrived to host memory by DMA. */
    public void storePayload(Buffer to, long offset, int dataBytes, int payloadBytes) {
        long readyPs = translate(to, offset, dataBytes, handledPs());
        readyPs = datapath.use(readyPs, Time.transferPs(payloadBytes, spec.totalPsPerByte()));
        writtenPs = Math.max(writtenPs, bus.write(readyPs, payloadBytes, to.piecesWithin(offset, dataBytes)));
    }

    /** Reads a word of host memory and writes it back, one atomic at a time. */
    public void updateWord(Buffer target, long offset) {
        handledPs = bus.read(translate(target, offset, Long.BYTES, Math.max(handledPs(), writtenPs)), Long.BYTES, 1);
        writtenPs = Math.max(writtenPs, bus.write(handledPs, Long.BYTES, 1));
    }

    @Override
    public long drainedPs() {
        return Math.max(writtenPs, handledPs());
    }

    /** When a CPU can see all that has been stored so far. */
    public long storedPs() {
        return bus.flight(drainedPs());
    }

    @Override
    public long writeCompletion() {
        writtenPs = bus.write(drainedPs(), COMPLETION_BYTES, 1);
        return bus.flight(writtenPs);
    }

    private long lookUpContext(long key, long readyPs) {
        return contexts == null ? readyPs : contexts.use(key, readyPs);
    }

    private long translate(Buffer buffer, long offset, int bytes, long readyPs) {
        return translations == null || bytes == 0
                ? readyPs
                : translations.use(buffer.addressOf(offset) / spec.translationBytes(), readyPs);
    }
}

package io.fabricbench.emulator.mpi.scheme;

import io.fabricbench.emulator.adapter.Adapter;
import io.fabricbench.emulator.adapter.AdapterSpec;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.host.BusSpec;
import io.fabricbench.emulator.host.HostSpec;
import io.fabricbench.emulator.transport.Endpoint;

/**
 * How {@code auto} chooses: by a rough sum of what each scheme would cost this host, as a tuned library's tables hold.
 * It only decides. What the chosen scheme takes is emulated like any other.
 */
final class Forecast {
    /** About what a work request adds on the bus, and a packet on the wire. */
    private static final double OVERHEAD_BYTES = 48;

    private static final double ENTRY_BYTES = 16;

    private final SchemeSpec spec;
    private final HostSpec host;
    private final AdapterSpec adapter;
    private final BusSpec bus;
    private final double linkPsPerByte;
    private final double noticePs;

    Forecast(Endpoint endpoint, SchemeSpec spec, long matchPs) {
        Adapter first = endpoint.station().adapter(0);
        this.spec = spec;
        this.host = endpoint.station().host().spec();
        this.adapter = first.spec();
        this.bus = first.busSpec();
        this.linkPsPerByte = Time.psPerByte(first.port().bitsPerSecond());
        this.noticePs = (double) host.pollPs() + matchPs;
    }

    Scheme best(Signal.Offer offer, Pattern into, double registrationPs, int rails) {
        Scheme best = Scheme.PIPELINED_PACK;
        double leastPs = latencyPs(best, offer, into, registrationPs, rails);
        for (Scheme scheme : Scheme.values()) {
            double expectedPs = latencyPs(scheme, offer, into, registrationPs, rails);
            if (expectedPs < leastPs) {
                best = scheme;
                leastPs = expectedPs;
            }
        }
        return best;
    }

    private double latencyPs(Scheme scheme, Signal.Offer offer, Pattern into, double registrationPs, int rails) {
        Pattern from = offer.from();
        boolean reads = scheme == Scheme.PACK_SCATTER;
        double bytes = (double) into.sizeBytes();
        double requests = spec.descriptors(scheme, from, into, adapter.maxPieces());
        double segments = spec.segments(scheme, into.sizeBytes());
        double batches = scheme == Scheme.SGRS ? requests : Math.max(segments, Math.ceil(requests / Posting.BATCH));
        double gathered = Math.max(requests, scheme.packs(from) ? 1 : (double) from.blocks());
        double scattered = Math.max(requests, scheme.unpacks(into) ? 1 : (double) into.blocks());
        double listed = reads ? scattered : gathered;

        double packPs = scheme.packs(from) ? copyPs(from) : 0;
        double unpackPs = scheme.unpacks(into) ? copyPs(into) : 0;
        double postPs = requests * host.postPs() + (listed - requests) * host.piecePs();
        double listsPs = busPs(requests * OVERHEAD_BYTES + listed * ENTRY_BYTES, 3 * requests);
        double networkPs = Math.max(
                        Math.max(
                                busPs(bytes, gathered) + (reads ? 0 : listsPs + readsPs(gathered)),
                                busPs(bytes, scattered) + (reads ? listsPs : 0)),
                        Math.max(requests * adapter.messagePs(), (bytes + requests * OVERHEAD_BYTES) * linkPsPerByte))
                / rails;

        double beforePs =
                (scheme.packs(from) ? 0 : offer.registrationPs()) + (scheme.unpacks(into) ? 0 : registrationPs);
        double senderPs = postPs + batches * host.pollPs();
        return beforePs
                + switch (scheme) {
                    case PACK -> packPs + postPs + networkPs + unpackPs;
                    case PIPELINED_PACK ->
                        pipelinePs(segments, packPs + senderPs, networkPs, unpackPs + batches * noticePs);
                    case GATHER_UNPACK ->
                        pipelinePs(
                                batches,
                                pipelinePs(requests / batches, senderPs, networkPs, 0),
                                0,
                                unpackPs + batches * noticePs);
                    case PACK_SCATTER ->
                        2 * hopPs()
                                + pipelinePs(
                                        segments,
                                        packPs + segments * host.postPs(),
                                        0,
                                        pipelinePs(requests, senderPs + segments * noticePs, networkPs, 0));
                    case MULTI_WRITE ->
                        controlPs((double) into.wireBytes()) + pipelinePs(requests, senderPs, networkPs, 0);
                    case SGRS ->
                        requests * host.receivePostPs()
                                + (scattered - requests) * host.piecePs()
                                + controlPs(requests * Signal.Accept.CUT_BYTES)
                                + pipelinePs(requests, senderPs, networkPs, requests * noticePs);
                };
    }

    /** Equal units pass three stages: the slowest sets the pace, and the others add one unit's time each. */
    private static double pipelinePs(double units, double firstPs, double secondPs, double thirdPs) {
        double slowestPs = Math.max(firstPs, Math.max(secondPs, thirdPs));
        return slowestPs + (firstPs + secondPs + thirdPs - slowestPs) / units;
    }

    private double copyPs(Pattern pattern) {
        return (double) pattern.blocks() * host.copyBlockPs() + pattern.sizeBytes() * host.copyPsPerByte();
    }

    private double busPs(double bytes, double pieces) {
        double transactions = pieces * Math.ceil(bytes / pieces / bus.maxPayloadBytes());
        return (bytes + transactions * bus.overheadBytes()) * bus.psPerByte();
    }

    /** The adapter asks for each piece that it gathers, which takes from the data's time on a half-duplex bus. */
    private double readsPs(double pieces) {
        return bus.duplex() ? 0 : pieces * bus.overheadBytes() * bus.psPerByte();
    }

    private double controlPs(double bytes) {
        return bytes * Math.max(linkPsPerByte, bus.psPerByte());
    }

    /** A short message from one CPU to another, the fabric aside. */
    private double hopPs() {
        return host.postPs() + 2.0 * (adapter.latencyPs() + adapter.messagePs() + bus.latencyPs());
    }
}

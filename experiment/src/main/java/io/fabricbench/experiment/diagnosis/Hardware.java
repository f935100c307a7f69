package io.fabricbench.experiment.diagnosis;

import io.fabricbench.experiment.curve.Counterpart;
import io.fabricbench.experiment.curve.Testbed;
import java.util.Objects;

/**
 * The parts of a system that the usual faults concern.
 *
 * @param linkRate in bits a second
 */
record Hardware(
        String bus,
        double busEfficiency,
        long rails,
        long linkRate,
        long mtu,
        String transport,
        boolean matchesTags,
        Wire wire) {
    private static final long INFINIBAND_FRAMING_BYTES = 26;

    /** The family of a link, which sets the rates that it can fall to and the tools that show them. */
    enum Wire {
        INFINIBAND,
        ETHERNET,
        OTHER
    }

    static Hardware of(Testbed testbed) {
        Wire wire = !text(testbed, "system.fabric.flow_control").equals("credit")
                ? Wire.ETHERNET
                : number(testbed, "system.transport.framing_bytes") == INFINIBAND_FRAMING_BYTES
                        ? Wire.INFINIBAND
                        : Wire.OTHER;
        return new Hardware(
                text(testbed, "system.bus.kind"),
                Double.parseDouble(text(testbed, "system.bus.efficiency")),
                number(testbed, "system.adapter.rails"),
                number(testbed, "system.fabric.link.rate"),
                number(testbed, "system.transport.mtu"),
                text(testbed, "system.transport.kind"),
                text(testbed, "system.adapter.tag_matching").equals("true"),
                wire);
    }

    static long number(Testbed testbed, String path) {
        return ((Number) testbed.value(path).orElseThrow()).longValue();
    }

    private static String text(Testbed testbed, String path) {
        return Objects.toString(testbed.value(path).orElse(""));
    }

    static boolean isDuplex(Counterpart counterpart) {
        return counterpart.kind().equals("osu_bibw");
    }

    /** All that the links of a benchmark's senders carry, in MB/s. */
    double lineRateMbS(Counterpart counterpart) {
        int senders = isDuplex(counterpart) ? 2 : counterpart.isStream() ? (counterpart.nodes() + 1) / 2 : 1;
        return linkRate / 8e6 * rails * senders;
    }
}

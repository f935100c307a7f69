package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.fabric.FabricSpec;
import io.fabricbench.emulator.topology.Routing;
import io.fabricbench.emulator.transport.congestion.CongestionControls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What the flow model cannot follow, and where it is known to be off. */
public final class FlowLimits {
    /** Below this 99th percentile of slowdown, open-loop traffic agrees with the packet model within 20%. */
    private static final double MOST_TRUSTED_SLOWDOWN = 4;

    private FlowLimits() {}

    /** Why the flow model cannot run on a system, if it cannot. */
    public static List<String> refusals(FlowSpec spec) {
        boolean reorders = spec.spreadsFlows()
                && spec.fabric().routes() > 1
                && spec.topology().fabricLinks() > 0;
        return reorders && spec.traits().needsOrder() && !spec.adapter().outOfOrder()
                ? List.of(
                        "this routing reorders packets, which the transport takes for losses unless system.adapter.out_of_order is true, and the flow model cannot follow its resends")
                : List.of();
    }

    /** About how many flows some messages make, going by their mean size. A bulk message makes one for each of its paths. */
    public static double flows(FlowSpec spec, double messages, double bytes) {
        return messages * (areBulk(spec, messages, bytes) ? FlowPaths.mostPaths(spec) : 1);
    }

    /** Whether messages of some mean size move as flows, and not packet by packet. */
    public static boolean areBulk(FlowSpec spec, double messages, double bytes) {
        return bytes > messages * Message.MOST_SINGLE_PACKETS * spec.mtu();
    }

    /** Warnings that follow from the settings alone. */
    public static List<String> beforehand(FlowSpec spec) {
        List<String> warnings = new ArrayList<>();

        if (spec.spreadsFlows() && spec.linksChange() && !FlowPaths.usesTrunks(spec) && !spec.keepsShares()) {
            warnings.add(
                    "the flow model lets adaptive routing avoid a faulty link perfectly, so the typical flow may be too quick by a quarter or more");
        }
        if (FlowPaths.usesTrunks(spec) && spec.linksChange()) {
            warnings.add(
                    "in a tree this large the flow model lets the other uplinks of a leaf or a pod make up fully for a faulty one, so it may be too quick");
        }
        if (!spec.fabric().deadlockAvoidance() && spec.fabric().flowControl() != FabricSpec.FlowControl.NONE) {
            warnings.add(
                    "the flow model never deadlocks; to see whether this fabric does without deadlock_avoidance, set fidelity to packet");
        }
        return warnings;
    }

    /** A warning for open-loop traffic, given its 99th percentile of slowdown. */
    public static Optional<String> underLoad(double slowdownP99) {
        return slowdownP99 > MOST_TRUSTED_SLOWDOWN ? Optional.of(BlindSpot.LONG_QUEUES.warning()) : Optional.empty();
    }

    /**
     * Whether a warning holds for a job that uses NCCL. Its short marker slices always meet its own long batches, and their
     * single times are no part of its result.
     */
    public static boolean concernsNccl(String warning) {
        return !warning.equals(BlindSpot.SHORT_FLOWS_IN_QUEUES.warning());
    }

    /** Whether one of a point's warnings says that the flow model may be off. */
    public static boolean isBlindSpot(Object warning) {
        return Arrays.stream(BlindSpot.values()).anyMatch(spot -> spot.warning().equals(warning));
    }

    /** What the flow model misses on this system once traffic queues in a switch. */
    static Optional<BlindSpot> underCongestion(FlowSpec spec) {
        CongestionControls.Kind control = spec.transport().spec().congestionControl();
        if (control == CongestionControls.Kind.DCQCN) {
            return Optional.of(BlindSpot.DCQCN);
        }
        if (control.usesEcn() && spec.topology().hasDetours() && spec.fabric().routing() == Routing.ADAPTIVE) {
            return Optional.of(BlindSpot.DETOURS_UNDER_A_WINDOW);
        }
        if (spec.hasBackpressure()
                && spec.topology().picksCablesFromAfar()
                && spec.fabric().routing() == Routing.ADAPTIVE) {
            return Optional.of(BlindSpot.DISTANT_CABLES);
        }
        if (spec.hasBackpressure() && spec.fabric().sharedBufferBytes() > 0) {
            return Optional.of(BlindSpot.SHARED_BUFFER);
        }
        return !control.usesEcn() && !spec.hasBackpressure() ? Optional.of(BlindSpot.DROPS) : Optional.empty();
    }
}

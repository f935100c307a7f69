package io.fabricbench.emulator.transport.selective;

import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.emulator.transport.ConnectedTransport;
import io.fabricbench.emulator.transport.ConnectionFrame;
import io.fabricbench.emulator.transport.PacketStack;
import io.fabricbench.emulator.transport.Transport;
import io.fabricbench.emulator.transport.TransportKind;
import io.fabricbench.emulator.transport.TransportSpec;
import io.fabricbench.emulator.transport.congestion.CongestionControl;
import io.fabricbench.emulator.transport.congestion.CongestionControls;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection under Ultra Ethernet's reliable unordered delivery. To the selective protocol it adds NACKs for
 * trimmed packets, a choice of path for each packet and, if they are asked for, receiver credits.
 */
public final class UltraEthernet extends SelectiveConnection {
    private static final Parameter<Boolean> RECEIVER_CREDITS = Parameter.flag(
            "receiver_credits",
            "Whether a receiver shares its link among its senders by granting them credit (RCCC), besides the congestion control",
            false);

    public static final TransportKind KIND = new TransportKind(
                    new Shape.Kind(
                            "ultra_ethernet",
                            "Ultra Ethernet: `selective`, with a NACK for each trimmed packet and, under `spray` routing, entropy that avoids marked paths. Its `congestion_control` is `nscc` unless given",
                            List.of(PATIENCE, RECEIVER_CREDITS)),
                    Set.of(
                            TransportKind.Feature.MATCHING,
                            TransportKind.Feature.TIMING,
                            TransportKind.Feature.TRIMMING),
                    CongestionControls.Kind.NSCC,
                    UltraEthernet::transport)
            .withTraits(spec -> traits(spec, spec.ackEvery(), waitedPs -> 0));

    /** Null without receiver credits. */
    private final @Nullable CreditPacer pacer;

    private CreditPacer.@Nullable Account account;

    private UltraEthernet(
            Ends ends,
            TransportKind.Setup setup,
            CongestionControl congestion,
            Tuning tuning,
            @Nullable CreditPacer pacer) {
        super(ends, setup, congestion, tuning);
        this.pacer = pacer;
    }

    /** Warns of what a RoCE or InfiniBand profile leaves in place when only the transport's kind is changed. */
    public static void warnOfOtherNetwork(TransportSpec spec, boolean routesAreStatic) {
        boolean usesDcqcn = spec.congestionControl() == CongestionControls.Kind.DCQCN;
        if (usesDcqcn || routesAreStatic) {
            spec.settings()
                    .warn(
                            ("Ultra Ethernet sprays its packets under NSCC, but this system has %s, perhaps from its profile;"
                                            + " for Ultra Ethernet's whole network, set system.network to uet-800g")
                                    .formatted(usesDcqcn ? "congestion_control `dcqcn`" : "`static` routing"));
        }
    }

    /** Warns, on a fabric with several traffic classes, if receiver credits would undo them. */
    public static void warnOfClasses(Settings transport) {
        if (transport.get(RECEIVER_CREDITS)) {
            transport.warn(
                    RECEIVER_CREDITS,
                    "a receiver grants credit to all its senders alike, so on its own link the classes lose their priorities and weights, although the flow model keeps them; set this to false to study classes");
        }
    }

    private static Function<PacketStack, Transport> transport(TransportKind.Setup setup) {
        Settings settings = setup.spec().settings();
        Tuning tuning = new Tuning(settings.get(PATIENCE), setup.spec().ackEvery(), false);
        if (!settings.get(RECEIVER_CREDITS)) {
            return ConnectedTransport.of(
                    setup, (ends, control) -> new UltraEthernet(ends, setup, control, tuning, null));
        }
        return stack -> {
            List<CreditPacer> pacers = IntStream.range(0, stack.rails())
                    .mapToObj(rail -> new CreditPacer(
                            stack.node(), stack.adapter(rail).port().bitsPerSecond(), setup))
                    .toList();
            return ConnectedTransport.of(
                            setup,
                            (ends, control) -> new UltraEthernet(
                                    ends,
                                    setup,
                                    control,
                                    tuning,
                                    pacers.get(ends.adapter().rail())))
                    .apply(stack);
        };
    }

    @Override
    protected boolean receive(ConnectionFrame frame) {
        if (frame instanceof SelectiveFrame data) {
            if (pacer != null) {
                account().ask(data.spentBytes, data.wantedBytes);
            }
            if (!data.trimmed()) {
                return receiver().receive(data);
            }
            sendNack(data);
        } else if (frame instanceof Nack nack) {
            sender().onNack(nack);
        } else if (frame instanceof CreditGrant grant) {
            sender().onGrant(grant);
        } else if (frame instanceof CreditRequest request) {
            account().ask(request.spentBytes, request.wantedBytes);
            // The sender may be asking because the last grant was lost.
            account().sendGrant();
        } else {
            return super.receive(frame);
        }
        return false;
    }

    private void sendNack(SelectiveFrame header) {
        Nack nack = adapter.newFrame(Nack.TYPE);
        nack.sequence = header.sequence;
        nack.transmission = header.transmission;
        nack.entropy = header.entropy;
        nack.trimmedBytes = header.payloadBytes;
        nack.atLastHop = header.trimmedAtLastHop();
        sendControl(nack, spec.ackBytes(ACK_HEADER));
    }

    private CreditPacer.Account account() {
        if (account == null) {
            account = Objects.requireNonNull(pacer).open(this);
        }
        return account;
    }

    @Override
    UltraEthernetSender sender() {
        return (UltraEthernetSender) super.sender();
    }

    @Override
    SelectiveSender newSender() {
        return new UltraEthernetSender(this, pacer == null ? null : new CreditBalance(this, pacer.allowanceBytes));
    }

    @Override
    SelectiveReceiver newReceiver() {
        return new UltraEthernetReceiver(this);
    }
}

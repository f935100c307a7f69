package io.fabricbench.emulator.transport.congestion;

import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.parameter.Shape;
import java.util.List;
import java.util.function.LongFunction;

/** The values of {@code transport.congestion_control}. */
public final class CongestionControls {
    public static final Parameter<String> KIND = Parameter.of(
            "congestion_control",
            "How senders react to ECN marks: not at all, by their rate, or by a window. Unless given, `window` under `selective` and otherwise `none`",
            new Shape.Choice(List.of("none", "dcqcn", "window")));
    public static final Parameter<Settings> DCQCN = Dcqcn.PARAMETER;
    public static final Parameter<Settings> WINDOW = Window.PARAMETER;

    private CongestionControls() {}

    private static String kind(Settings transport) {
        return transport.find(KIND).orElse(transport.kind().equals("selective") ? "window" : "none");
    }

    public static boolean wantsMarks(Settings transport) {
        return !kind(transport).equals("none");
    }

    public static boolean isWindow(Settings transport) {
        return kind(transport).equals("window");
    }

    /** Makes a connection's control, given the rate of its link. */
    public static LongFunction<CongestionControl> of(
            Settings transport, int mtu, long roundTripPs, long bandwidthDelayBytes, long fetchPs) {
        if (isWindow(transport)) {
            double products = Window.products(transport.get(WINDOW));
            // A packet counts as in flight from when its payload is asked for.
            return bitsPerSecond -> new Window(
                    products * (bandwidthDelayBytes + fetchPs / Time.psPerByte(bitsPerSecond)), mtu, roundTripPs);
        }
        if (wantsMarks(transport)) {
            Dcqcn.Tuning tuning = Dcqcn.Tuning.of(transport.get(DCQCN));
            return bitsPerSecond -> new Dcqcn(tuning, bitsPerSecond);
        }
        return bitsPerSecond -> CongestionControl.NONE;
    }
}

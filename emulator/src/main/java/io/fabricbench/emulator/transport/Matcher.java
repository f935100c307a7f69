package io.fabricbench.emulator.transport;

import io.fabricbench.emulator.adapter.Adapter;
import io.fabricbench.emulator.adapter.Frame;
import io.fabricbench.emulator.host.Buffer;
import org.jspecify.annotations.Nullable;

/** Software on an adapter's processor, which decides where an endpoint's sends land. */
public interface Matcher {
    /** Where a send goes, and what the adapter does once it is all there. */
    record Claim(Buffer into, Runnable landed) {}

    /** Given the first frame of a send: takes it over, or returns null to leave it to a posted receive. */
    @Nullable
    Claim claim(Adapter adapter, Frame first);
}

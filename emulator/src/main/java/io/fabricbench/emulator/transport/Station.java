package io.fabricbench.emulator.transport;

import io.fabricbench.emulator.adapter.Adapter;
import io.fabricbench.emulator.adapter.AdapterSpec;
import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.fabric.HostPort;
import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.host.Bus;
import io.fabricbench.emulator.host.BusSpec;
import io.fabricbench.emulator.host.Core;
import io.fabricbench.emulator.host.Host;
import io.fabricbench.emulator.run.RunFailure;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A host with its adapters, its transport, its endpoints and the memory that it exposes to others. */
public final class Station {
    /**
     * Memory that others may write, read and act on atomically.
     *
     * @param onWritten run when a CPU could first see the whole of a write, which is how a poller sleeps
     */
    public record Exposure(Buffer buffer, @Nullable Runnable onWritten) {
        public boolean holds(long offset, long bytes) {
            return offset >= 0 && offset + bytes <= buffer.sizeBytes();
        }
    }

    private final Host host;
    private final List<Adapter> adapters = new ArrayList<>(1);
    private final List<Endpoint> endpoints = new ArrayList<>(1);
    private final Int2ObjectOpenHashMap<Exposure> exposures = new Int2ObjectOpenHashMap<>(2);
    private final IntFunction<String> hostNames;
    private @Nullable Transport transport;
    private int lastKey;
    private int jobKey;
    private long recoveringPs;
    private long recoveredUntilPs;

    public Station(
            Host host, BusSpec busSpec, AdapterSpec adapterSpec, List<HostPort> ports, IntFunction<String> hostNames) {
        this.host = host;
        this.hostNames = hostNames;
        if (adapterSpec.offload().mmu()) {
            host.neverPin();
        }
        Bus bus = null;
        for (HostPort port : ports) {
            if (bus == null || !adapterSpec.sharedBus()) {
                bus = new Bus(host.node(), busSpec);
            }
            adapters.add(new Adapter(host.node(), adapters.size(), adapterSpec, bus, port));
        }
    }

    public void install(Transport chosen) {
        transport = chosen;
        adapters.forEach(adapter -> adapter.deliverTo(chosen));
    }

    public Transport transport() {
        return Objects.requireNonNull(transport);
    }

    public Host host() {
        return host;
    }

    public EventNode node() {
        return host.node();
    }

    public String nameOf(int hostIndex) {
        return hostNames.apply(hostIndex);
    }

    public int rails() {
        return adapters.size();
    }

    public Adapter adapter(int rail) {
        return adapters.get(rail);
    }

    /** Gives a job's key to the processes that are started from now on. */
    public Station forJob(int key) {
        jobKey = key;
        return this;
    }

    /** Starts a process, on a core of its own. */
    public Endpoint open() {
        return open(host.addCore());
    }

    /** Opens an endpoint on a core that may have another. */
    public Endpoint open(Core core) {
        if (endpoints.size() == Endpoint.MAX_PER_HOST) {
            throw new RunFailure(nameOf(host.index()) + " has more than " + Endpoint.MAX_PER_HOST + " ranks.");
        }
        Endpoint endpoint = new Endpoint(this, endpoints.size(), core, jobKey);
        endpoints.add(endpoint);
        return endpoint;
    }

    /** One of this host's endpoints. */
    public Endpoint endpoint(int id) {
        return endpoints.get(Endpoint.slotOf(id));
    }

    /** Returns the key under which others may use a buffer. Keys are not reused, so a stale packet finds nothing. */
    public int expose(Buffer buffer, @Nullable Runnable onWritten) {
        exposures.put(++lastKey, new Exposure(buffer, onWritten));
        return lastKey;
    }

    public void withdraw(int key) {
        exposures.remove(key);
    }

    public @Nullable Exposure exposure(int key) {
        return exposures.get(key);
    }

    /** Records that a connection has waited in vain from some time until now. Overlapping waits count once. */
    public void recovered(long sincePs) {
        long nowPs = node().nowPs();
        recoveringPs += nowPs - Math.max(sincePs, recoveredUntilPs);
        recoveredUntilPs = nowPs;
        node().spent(Part.RECOVERY, sincePs, nowPs);
    }

    public long recoveringPs() {
        return recoveringPs;
    }

    /** The transport contexts, cached or not, of the adapter that has most. */
    public long connectionStateBytes() {
        return adapters.stream()
                .mapToLong(
                        each -> transport().contexts(each.rail()) * each.spec().contextBytes())
                .max()
                .orElse(0);
    }

    /** Between windows: forgets what was counted so far. */
    public void resetCounts() {
        host.resetCounts();
        recoveringPs = 0;
    }
}

package io.fabricbench.emulator.mpi.scheme;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The senders' layouts that a receiver has. Each is asked for once, however many messages wait for it. */
final class LayoutCache {
    private final Port port;
    private final Set<Signal.Layout> known = new HashSet<>();
    private final Map<Signal.Layout, List<Runnable>> awaited = new HashMap<>();

    LayoutCache(Port port) {
        this.port = port;
    }

    void whenKnown(Signal.Offer offer, Runnable action) {
        Signal.Layout layout = new Signal.Layout(offer.source(), offer.from());
        if (known.contains(layout)) {
            action.run();
            return;
        }
        List<Runnable> waiting = awaited.computeIfAbsent(layout, unused -> new ArrayList<>());
        if (waiting.isEmpty()) {
            port.tell(offer.source(), new Signal.LayoutWanted(port.rank(), offer.from()));
        }
        waiting.add(action);
    }

    void learn(Signal.Layout layout) {
        known.add(layout);
        Objects.requireNonNull(awaited.remove(layout)).forEach(Runnable::run);
    }
}

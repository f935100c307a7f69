package io.fabricbench.emulator.workload;

import io.fabricbench.emulator.run.Computation;
import io.fabricbench.emulator.run.Traffic;
import java.util.List;
import java.util.Optional;

/** A workload whose keys have been checked. It holds no state: each of its points is a fresh {@link Trial}. */
public interface Workload {
    /** Part of a workload's traffic, with the path of its keys and its name in a sentence. */
    record Portion(String path, String name, Traffic traffic) {}

    Layout layout();

    int points();

    /** Roughly what a point sends, warm-up included. */
    Traffic traffic(int point);

    default Computation computation() {
        return Computation.NONE;
    }

    /** Whether it talks over TCP sockets, whatever transport the system names. */
    default boolean usesSockets() {
        return false;
    }

    /** Whether a run that names no fidelity takes {@code auto} rather than {@code packet}. One such job is enough. */
    default boolean defaultsToAutoFidelity() {
        return false;
    }

    /** Whether it runs NCCL, whose hosts act on each other directly and so must share one thread. */
    default boolean usesNccl() {
        return false;
    }

    /** Whether any of its flows names a traffic class of its own. */
    default boolean flowsNameClasses() {
        return false;
    }

    /** How many flows it has that are known beforehand. If there are any, its trial is {@link Watchable}. */
    default int watchableFlows() {
        return 0;
    }

    Trial prepare(int point, Stage stage);

    /** Whether its points break their time down by accounts of their own, and so need no {@link CriticalPath}. */
    default boolean keepsItsOwnBreakdown() {
        return false;
    }

    /** Its derived datatypes, if it has any. */
    default Optional<Datatypes> datatypes() {
        return Optional.empty();
    }

    /** The parts of its traffic that a user can change one by one, so that a refusal for size can name the largest. */
    default List<Portion> portions() {
        return List.of();
    }

    /** Whether its points should say which links were busy, and when. */
    default boolean isAboutTheFabric() {
        return layout().nodes() > 2;
    }
}

package io.fabricbench.emulator.collective;

import io.fabricbench.emulator.input.InputError;
import io.fabricbench.emulator.mpi.Communicator;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The values under {@code system.mpi} that concern collectives. What the user names wins over the library's rules. */
public final class CollectiveSpec {
    static final String HARDWARE = "hardware";
    private static final List<Collective> IN_HARDWARE = List.of(Collective.BARRIER, Collective.BCAST);

    /** Between two nodes, a message is quicker than a conditional and a broadcast. */
    private static final int LEAST_NODES_FOR_HARDWARE = 3;

    private static final String AUTO = "auto";
    private static final Map<Collective, Parameter<String>> CHOICES = choices();

    private static final Parameter<String> LIBRARY = Parameter.choice(
            "library",
            "Whose rules choose each collective's algorithm. `mpich` stands for its derivatives too: Cray MPICH, Intel MPI and MVAPICH. `generic` has the textbook's rules",
            "generic",
            "mpich",
            "open_mpi_4_0",
            "open_mpi_4_1",
            "open_mpi_5",
            "ucc");
    private static final Parameter<Long> SEGMENT = Parameter.size(
            "segment_size",
            "How much a tree or a pipeline that is named here passes on at a time; the whole buffer unless given",
            64,
            Parameter.MAX_BYTES);
    private static final Parameter<Settings> ALGORITHMS = Parameter.group(
            "collectives",
            "The algorithm for each operation; `auto` follows `library`. On 3 nodes or more it takes `hardware`, if the transport is `elan` and the switches broadcast",
            Stream.concat(CHOICES.values().stream(), Stream.of(SEGMENT)).toArray(Parameter<?>[]::new));
    private static final Parameter<Long> NODE_AWARE = Parameter.size(
            "node_aware_limit",
            "Under `auto`, a buffer up to this size is first combined within each node, and then among one rank of each node. Unless it is given, `library` decides; `generic` takes 64 KiB. A named algorithm always runs over all ranks",
            0,
            Parameter.MAX_BYTES);

    public static final List<Parameter<?>> PARAMETERS = Stream.concat(
                    Stream.<Parameter<?>>of(LIBRARY, ALGORITHMS, NODE_AWARE, Mpich.THRESHOLDS),
                    SoftwareCosts.PARAMETERS.stream())
            .toList();

    private final Settings mpi;
    private final Library library;
    private final Settings algorithms;
    private final Optional<Long> nodeAwareBytes;
    private final SoftwareCosts costs;
    private final boolean broadcasts;

    private CollectiveSpec(Settings mpi, boolean broadcasts) {
        this.mpi = mpi;
        this.library = switch (mpi.get(LIBRARY)) {
            case "mpich" -> new Mpich(mpi.get(Mpich.THRESHOLDS));
            case "open_mpi_4_0" -> new OpenMpi40();
            case "open_mpi_4_1" -> new OpenMpi41();
            case "open_mpi_5" -> new OpenMpi5();
            case "ucc" -> new Ucc();
            default -> new Generic();
        };
        this.algorithms = mpi.get(ALGORITHMS);
        this.nodeAwareBytes = mpi.find(NODE_AWARE);
        this.costs = SoftwareCosts.of(mpi);
        this.broadcasts = broadcasts;
    }

    private static Map<Collective, Parameter<String>> choices() {
        Map<Collective, Parameter<String>> choices = new EnumMap<>(Collective.class);
        for (Collective operation : Collective.values()) {
            Stream<String> names = Stream.concat(
                    Stream.of(AUTO),
                    operation.implementations().stream()
                            .map(each -> each.algorithm().key()));
            if (IN_HARDWARE.contains(operation)) {
                names = Stream.concat(names, Stream.of(HARDWARE));
            }
            choices.put(
                    operation,
                    Parameter.choice(
                            operation.key(), "The algorithm for " + operation.key(), names.toArray(String[]::new)));
        }
        return Collections.unmodifiableMap(choices);
    }

    /** Reads the values, given whether the transport and the switches can broadcast. */
    public static CollectiveSpec of(Settings mpi, boolean broadcasts) {
        return new CollectiveSpec(mpi, broadcasts);
    }

    /** What MPI spends on a round of sends and receives. An exchange with neighbours is such a round too. */
    public long roundPs() {
        return costs.roundPs();
    }

    /** Refuses {@code hardware} on a system that cannot broadcast. {@code need} says what the system lacks. */
    public List<InputError> problems(String need) {
        return IN_HARDWARE.stream()
                .map(operation -> Objects.requireNonNull(CHOICES.get(operation)))
                .filter(choice -> !broadcasts && algorithms.get(choice).equals(HARDWARE))
                .map(choice -> algorithms.error(
                        choice, "a hardware %s needs %s, or choose a software algorithm".formatted(choice.key(), need)))
                .toList();
    }

    /** Warns of the values that this library and these algorithms do not read. */
    public void warnOfIdleKeys() {
        if (!(library instanceof Mpich) && Mpich.areMoved(mpi.get(Mpich.THRESHOLDS))) {
            mpi.warn(
                    Mpich.THRESHOLDS,
                    "these are MPICH's, so they have no effect under library `%s`; set system.mpi.library to mpich, or name an algorithm in system.mpi.collectives"
                            .formatted(mpi.get(LIBRARY)));
        }
        if (algorithms.has(SEGMENT)
                && CHOICES.values().stream().map(algorithms::get).allMatch(AUTO::equals)) {
            algorithms.warn(
                    SEGMENT,
                    "under `auto` the library chooses its own segments, so this has no effect; name a tree or a pipeline too");
        }
    }

    /** Decides how an operation runs on a communicator. The size is as the OSU benchmark of the operation counts it. */
    public CollectivePlan plan(Collective operation, long sizeBytes, Communicator.Footprint footprint) {
        int ranks = footprint.ranks();
        int nodes = footprint.nodes();
        long bufferBytes = operation.bufferBytes(sizeBytes, ranks);
        String named = algorithms.get(Objects.requireNonNull(CHOICES.get(operation)));
        boolean hasLevels = switch (operation) {
            case BARRIER, BCAST, REDUCE, ALLREDUCE -> true;
            case ALLGATHER -> footprint.blockwise();
            case ALLTOALL, REDUCE_SCATTER -> false;
        };
        boolean hardware = named.equals(HARDWARE)
                || (named.equals(AUTO)
                        && broadcasts
                        && IN_HARDWARE.contains(operation)
                        && nodes >= LEAST_NODES_FOR_HARDWARE);
        boolean nodeAware = (named.equals(AUTO) || hardware)
                && hasLevels
                && ranks > nodes
                && isNodeAware(operation, footprint, bufferBytes);
        Method method = switch (named) {
            case AUTO -> library.choose(operation, ranks, bufferBytes);
            case HARDWARE -> Method.of(operation, Algorithm.BINOMIAL);
            default ->
                Method.of(
                        operation, Algorithm.of(named), algorithms.find(SEGMENT).orElse(Segments.WHOLE));
        };
        Levels levels = named.equals(AUTO) && hasLevels
                ? library.levels(operation, footprint, bufferBytes)
                : Levels.around(operation, method);
        return new CollectivePlan(method, levels, hardware, nodeAware, footprint, bufferBytes, costs);
    }

    private boolean isNodeAware(Collective operation, Communicator.Footprint footprint, long bufferBytes) {
        boolean byLibrary = library.isNodeAware(operation, footprint, bufferBytes);
        return nodeAwareBytes
                .map(limit -> bufferBytes <= limit && (footprint.nodes() > 1 || byLibrary))
                .orElse(byLibrary);
    }
}

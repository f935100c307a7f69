package io.fabricbench.emulator.collective;

import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The values under {@code system.mpi} that choose algorithms. */
public record CollectiveSpec(Settings algorithms, long nodeAwareBytes) {
    private static final String AUTO = "auto";
    private static final Map<Collective, Parameter<String>> CHOICES = choices();

    private static final Parameter<Settings> ALGORITHMS = Parameter.group(
            "collectives",
            "The algorithm for each operation; `auto` picks by size and rank count",
            CHOICES.values().toArray(Parameter<?>[]::new));
    private static final Parameter<Long> NODE_AWARE = Parameter.size(
                    "node_aware_limit",
                    "Under `auto`, the largest buffer that is first combined within each node and then among one rank a node; a named algorithm runs over all ranks",
                    0,
                    Parameter.MAX_BYTES)
            .orElse(65_536L);

    public static final List<Parameter<?>> PARAMETERS = List.of(ALGORITHMS, NODE_AWARE);

    private static Map<Collective, Parameter<String>> choices() {
        Map<Collective, Parameter<String>> choices = new EnumMap<>(Collective.class);
        for (Collective operation : Collective.values()) {
            Stream<String> names = Stream.concat(
                    Stream.of(AUTO), operation.algorithms().stream().map(Collective.Algorithm::name));
            choices.put(
                    operation,
                    Parameter.choice(
                            operation.key(), "The algorithm for " + operation.key(), names.toArray(String[]::new)));
        }
        return Collections.unmodifiableMap(choices);
    }

    public static CollectiveSpec of(Settings mpi) {
        return new CollectiveSpec(mpi.get(ALGORITHMS), mpi.get(NODE_AWARE));
    }

    /** Decides how an operation runs on some nodes with equally many ranks, which may lie in order or be dealt round. */
    public CollectivePlan plan(Collective operation, long sizeBytes, int nodes, int ranksPerNode, boolean inOrder) {
        int ranks = nodes * ranksPerNode;
        long bufferBytes = operation.bufferBytes(sizeBytes, ranks);
        String named = algorithms.get(Objects.requireNonNull(CHOICES.get(operation)));
        boolean hasLevels = switch (operation) {
            case BARRIER, BCAST, REDUCE, ALLREDUCE -> true;
            case ALLGATHER -> inOrder;
            case ALLTOALL, REDUCE_SCATTER -> false;
        };
        boolean nodeAware =
                named.equals(AUTO) && hasLevels && ranksPerNode > 1 && nodes > 1 && bufferBytes <= nodeAwareBytes;
        int members = nodeAware ? nodes : ranks;
        String name = named.equals(AUTO) ? operation.pick(members, bufferBytes) : named;
        Collective.Algorithm algorithm = operation.algorithms().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        return new CollectivePlan(operation, algorithm, nodeAware, members, bufferBytes);
    }
}

package io.fabricbench.emulator.collective;

import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.run.RunFailure;
import java.util.List;
import java.util.stream.IntStream;

/** Compares a rank's result with what the operation should give, worked out from the stamps of the inputs alone. */
final class ResultCheck {
    private final Collective operation;
    private final List<Buffer> inputs;
    private final Buffer sum;

    ResultCheck(Collective operation, List<Buffer> inputs) {
        this.operation = operation;
        this.inputs = inputs;
        boolean sums = operation == Collective.REDUCE
                || operation == Collective.ALLREDUCE
                || operation == Collective.REDUCE_SCATTER;
        this.sum = sums && inputs.get(0).content() != null ? sumOf(inputs) : Buffer.EMPTY;
    }

    private static Buffer sumOf(List<Buffer> inputs) {
        Buffer total = inputs.get(0).stored();
        inputs.forEach(input -> input.addTo(total));
        return total;
    }

    void verify(int rank, Buffer result) {
        int ranks = inputs.size();
        Blocks blocks = new Blocks(result, ranks);
        boolean right = switch (operation) {
            case BARRIER -> true;
            case BCAST -> same(result, inputs.get(0));
            case REDUCE -> rank != 0 || same(result, sum);
            case ALLREDUCE -> same(result, sum);
            case REDUCE_SCATTER -> same(blocks.get(rank), blocks.in(sum).get(rank));
            case ALLGATHER -> IntStream.range(0, ranks).allMatch(from -> same(blocks.get(from), inputs.get(from)));
            case ALLTOALL ->
                IntStream.range(0, ranks)
                        .allMatch(from -> same(
                                blocks.get(from), blocks.in(inputs.get(from)).get(rank)));
        };
        if (!right) {
            throw new RunFailure(
                    "Verification failed: " + operation.key() + " left rank " + rank + " with a wrong result.");
        }
    }

    private static boolean same(Buffer found, Buffer expected) {
        return found.checksum() == expected.checksum();
    }
}

package io.fabricbench.emulator.workload.application;

import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.host.Payloads;
import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.mpi.MpiOperation;
import io.fabricbench.emulator.mpi.Program;
import io.fabricbench.emulator.mpi.Rank;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.emulator.run.Traffic;
import io.fabricbench.emulator.workload.ProcessGrid;
import io.fabricbench.emulator.workload.Sizes;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Each rank exchanges a face with both neighbours along every dimension of a grid, all at once.
 *
 * @param faceBytes by dimension
 */
record Halo(Settings settings, int ranks, ProcessGrid grid, boolean periodic, List<Long> faceBytes, long roundPs)
        implements ApplicationStep {
    private static final Parameter<List<Long>> GRID = Parameter.of(
            "grid",
            "Ranks along each dimension, the last varying fastest, as in MPI_Cart_create; three dimensions, as even as can be, unless given",
            ProcessGrid.SHAPE);
    private static final Parameter<List<Long>> SIZE = Parameter.of(
                    "size",
                    "Size of a face: one for all, or one for the neighbours along each dimension",
                    new Shape.OneOrList<>(new Shape.ListOf<>(Sizes.SIZE, 1, ProcessGrid.MOST_DIMENSIONS)))
            .mandatory();
    private static final Parameter<Boolean> PERIODIC =
            Parameter.flag("periodic", "Whether the grid's edges are neighbours", false);

    static final Shape.Kind KIND =
            new Shape.Kind("halo", "An exchange with the neighbours in a grid", List.of(GRID, SIZE, PERIODIC));

    static Halo plan(Settings settings, int ranks, long roundPs) {
        ProcessGrid grid = settings.has(GRID) ? ProcessGrid.of(settings, GRID, ranks) : ProcessGrid.even(ranks);
        List<Long> sizes = settings.get(SIZE);
        if (sizes.size() > 1 && sizes.size() != grid.dimensions()) {
            throw new BadInput(settings.error(
                    SIZE,
                    "there are %d sizes, and the grid has %d dimensions%s; give one size, or one for each dimension"
                            .formatted(
                                    sizes.size(), grid.dimensions(), settings.has(GRID) ? "" : " unless you give it")));
        }
        return new Halo(
                settings,
                ranks,
                grid,
                settings.get(PERIODIC),
                sizes.size() == 1 ? Collections.nCopies(grid.dimensions(), sizes.get(0)) : sizes,
                roundPs);
    }

    @Override
    public Traffic traffic() {
        double faces = 2.0 * grid.dimensions() * ranks;
        double bytes =
                2.0 * ranks * faceBytes.stream().mapToDouble(Long::doubleValue).sum();
        return new Traffic(faces, bytes, faces, faces, 0);
    }

    @Override
    public Function<Rank, MpiOperation> prepare(Setup setup) {
        int faces = 2 * grid.dimensions();
        List<List<Buffer>> buffers = setup.world().ranks().stream()
                .map(rank -> IntStream.range(0, 2 * faces)
                        .mapToObj(index -> rank.core().host().allocate(faceBytes.get(index % faces / 2)))
                        .toList())
                .toList();
        Payloads payloads = setup.world().payloads();
        MpiOperation exchange = new MpiOperation.Call(rank -> Program.round(round -> {
            rank.core().spend(roundPs);
            List<Buffer> own = buffers.get(rank.number());
            // A face's tag is the direction in which it travels.
            for (int direction = 0; direction < faces; direction++) {
                int from = neighbour(rank, direction ^ 1);
                if (from != ProcessGrid.NOBODY) {
                    round.receive(from, direction, payloads.sink(own.get(direction), 0));
                }
            }
            for (int direction = 0; direction < faces; direction++) {
                int to = neighbour(rank, direction);
                if (to != ProcessGrid.NOBODY) {
                    round.send(
                            to,
                            direction,
                            payloads.source(own.get(faces + direction), payloads.stamp(rank.number(), direction)));
                }
            }
        }));
        return rank -> exchange;
    }

    private int neighbour(Rank rank, int direction) {
        return grid.neighbour(rank.number(), direction / 2, direction % 2 == 0, periodic);
    }
}

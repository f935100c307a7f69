package io.fabricbench.emulator.workload.dsm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fabricbench.emulator.engine.RandomStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The programs again, sequential and on plain arrays. Each gives its answer's elements in the order they are stored. */
final class PlainPrograms {
    private final RandomStream random = new RandomStream(1, RandomStream.Purpose.PAYLOAD, 0);

    private double uniform() {
        return (double) (random.nextLong() >>> 11) / 0x1p53;
    }

    private interface Cell {
        double at(int row, int column);
    }

    private static double[][] grid(int rows, int columns, Cell cell) {
        double[][] grid = new double[rows][columns];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                grid[row][column] = cell.at(row, column);
            }
        }
        return grid;
    }

    private static LongStream bits(double[][]... grids) {
        return Arrays.stream(grids)
                .flatMap(Arrays::stream)
                .flatMapToDouble(Arrays::stream)
                .mapToLong(Double::doubleToLongBits);
    }

    LongStream jacobi(int n, int sweeps) {
        double[][] values = grid(n, n, (i, j) -> uniform());
        for (int sweep = 0; sweep < sweeps; sweep++) {
            double[][] u = values;
            values = grid(
                    n,
                    n,
                    (i, j) -> i % (n - 1) == 0 || j % (n - 1) == 0
                            ? u[i][j]
                            : (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) / 4);
        }
        return bits(values);
    }

    LongStream lu(int n, int block) {
        double[][] a = grid(n, n, (i, j) -> uniform() + (i == j ? n : 0));
        for (int k = 0; k < n; k++) {
            for (int i = k + 1; i < n; i++) {
                a[i][k] /= a[k][k];
                for (int j = k + 1; j < n; j++) {
                    a[i][j] -= a[i][k] * a[k][j];
                }
            }
        }
        int blocks = n / block;
        return bits(grid(
                blocks * blocks,
                block * block,
                (b, at) -> a[b / blocks * block + at / block][b % blocks * block + at % block]));
    }

    LongStream sort(int keys) {
        return LongStream.generate(() -> random.nextLong() >>> 32).limit(keys).sorted();
    }

    LongStream nbody(int n, int steps) {
        double[][] bodies = grid(n, 4, (body, field) -> field == 3 ? uniform() / n : uniform());
        double[][] velocities = new double[n][3];
        for (int step = 0; step < steps; step++) {
            double[][] pulls = grid(n, 3, (body, axis) -> {
                double pull = 0;
                for (double[] other : bodies) {
                    double[] d = IntStream.range(0, 3)
                            .mapToDouble(each -> other[each] - bodies[body][each])
                            .toArray();
                    double square = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + 0.01;
                    pull += other[3] / (square * Math.sqrt(square)) * d[axis];
                }
                return pull;
            });
            for (int index = 0; index < 3 * n; index++) {
                velocities[index / 3][index % 3] += 0.01 * pulls[index / 3][index % 3];
                bodies[index / 3][index % 3] += 0.01 * velocities[index / 3][index % 3];
            }
        }
        return bits(bodies, velocities);
    }

    LongStream shallowWater(int n, int steps) {
        double[][][] state = {grid(n, n, (i, j) -> 1 + uniform() / 10), new double[n][n], new double[n][n]};
        double water = sum(state[0]);
        for (int step = 0; step < steps; step++) {
            double[][] h = state[0];
            double[][] p = state[1];
            double[][] q = state[2];
            Cell across = (i, j) -> p[i][j] * q[i][j] / h[i][j];
            state = new double[][][] {
                laxFriedrichs(h, (i, j) -> p[i][j], (i, j) -> q[i][j]),
                laxFriedrichs(p, (i, j) -> p[i][j] * p[i][j] / h[i][j] + h[i][j] * h[i][j] / 2, across),
                laxFriedrichs(q, across, (i, j) -> q[i][j] * q[i][j] / h[i][j] + h[i][j] * h[i][j] / 2)
            };
        }
        assertThat(sum(state[0])).as("water is conserved").isCloseTo(water, within(1e-9));
        return bits(state);
    }

    private static double sum(double[][] grid) {
        return Arrays.stream(grid)
                .flatMapToDouble(Arrays::stream)
                .map(Math::abs)
                .sum();
    }

    private static double[][] laxFriedrichs(double[][] u, Cell f, Cell g) {
        int n = u.length;
        return grid(n, n, (i, j) -> {
            int up = (i + n - 1) % n;
            int down = (i + 1) % n;
            int left = (j + n - 1) % n;
            int right = (j + 1) % n;
            return (u[up][j] + u[down][j] + u[i][left] + u[i][right]) / 4
                    - 0.1 * (f.at(i, right) - f.at(i, left) + g.at(down, j) - g.at(up, j));
        });
    }

    LongStream multigrid(int n, int cycles) {
        double[][] f = grid(n, n, (i, j) -> uniform() - 0.5);
        double[][] u = new double[n][n];
        for (int cycle = 0; cycle < cycles; cycle++) {
            double before = sum(residual(u, f));
            u = cycle(u, f);
            assertThat(sum(residual(u, f))).as("a cycle converges").isLessThan(before / 2);
        }
        return bits(u);
    }

    private static double[][] cycle(double[][] start, double[][] f) {
        int n = f.length;
        if (n == 4) {
            return smooth(start, f, 16);
        }
        double[][] u = smooth(start, f, 2);
        double[][] r = residual(u, f);
        double[][] error = cycle(
                new double[n / 2][n / 2],
                grid(
                        n / 2,
                        n / 2,
                        (i, j) ->
                                r[2 * i][2 * j] + r[2 * i][2 * j + 1] + r[2 * i + 1][2 * j] + r[2 * i + 1][2 * j + 1]));
        return smooth(grid(n, n, (i, j) -> u[i][j] + error[i / 2][j / 2]), f, 2);
    }

    private static double[][] smooth(double[][] u, double[][] f, int sweeps) {
        double[][] r = residual(u, f);
        return sweeps == 0 ? u : smooth(grid(f.length, f.length, (i, j) -> u[i][j] + 0.2 * r[i][j]), f, sweeps - 1);
    }

    private static double[][] residual(double[][] u, double[][] f) {
        int n = f.length;
        return grid(n, n, (i, j) -> {
            Cell near = (row, column) ->
                    Math.min(row, column) < 0 || Math.max(row, column) == n ? -u[i][j] : u[row][column];
            return f[i][j]
                    + (near.at(i - 1, j) + near.at(i + 1, j) + near.at(i, j - 1) + near.at(i, j + 1))
                    - 4 * u[i][j];
        });
    }
}

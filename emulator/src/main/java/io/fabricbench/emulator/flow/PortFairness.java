package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.Part;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import java.util.Arrays;

/**
 * Weights that make a max-min solution fair by port. A switch's output serves its inputs in turn, so a flow that has an
 * input to itself gets as much as ten flows that share another.
 *
 * <p>At each link that limits, every input with a backlog should send equally many packets, acknowledgements included.
 * The ratio of that to what the input sends in the max-min solution is a factor on its flows' weights. A flow that is
 * blocked behind another also takes the factors that the other meets further on. This is exact for an incast, where all
 * flows merge into one link.
 */
final class PortFairness {
    private static final int NO_HOP = SharingProblem.NO_HOP;

    /** Factors that are nearer to 1 than this are not worth another filling. */
    private static final double TOLERANCE = 0.02;

    private final SharingProblem problem;
    private final ProgressiveFilling filling;
    private final boolean keepsShares;
    private final boolean adapts;
    private final IntArrayList inputs = new IntArrayList();

    /** By the numbers of an input and an output: the acknowledgements between them, each counted as a full packet. */
    private final Long2DoubleOpenHashMap acknowledgements = new Long2DoubleOpenHashMap();

    /** By input of the link at hand: the rate that it carries to that link, and whether it has a backlog there. */
    private double[] carried = {};

    private boolean[] backlogged = {};

    /** By input of the link at hand: the data that it sends in each round of turns. */
    private double[] turns = {};

    /** By link: the factor that the flows blocked at it take from the flow that fills the buffer ahead. */
    private double[] inherited = {};

    /** By hop. */
    private double[] factors = {};

    PortFairness(SharingProblem problem, ProgressiveFilling filling, FlowSpec spec) {
        this.problem = problem;
        this.filling = filling;
        this.keepsShares = spec.keepsShares();
        this.adapts = spec.spreadsFlows() && !keepsShares && FlowPaths.mostPaths(spec) > 1;
    }

    /** Multiplies the filling's weights by the factors for its solution. Returns false if that would change little. */
    boolean weigh() {
        int flows = problem.flows.size();
        if (carried.length < problem.room.length) {
            carried = new double[problem.room.length];
            backlogged = new boolean[carried.length];
            turns = new double[carried.length];
            inherited = new double[carried.length];
        }
        if (factors.length < problem.cost.length) {
            factors = new double[problem.cost.length];
        }
        Arrays.fill(factors, 0, problem.firstHop[flows], 1);
        Arrays.fill(inherited, 0, problem.size(), 1);
        countAcknowledgements();
        boolean unfair = false;
        for (int link = 0; link < problem.size(); link++) {
            unfair |= arbitrates(link) && findFactors(link);
        }
        for (int index = 0; unfair && index < flows; index++) {
            if (filling.bottleneck[filling.order[index]] != NO_HOP) {
                weigh(filling.order[index]);
            }
        }
        return unfair;
    }

    /**
     * Whether a link leaves a switch, and holds back several flows. An adapter's turns are by connection, and a trunk has no
     * turns of its own, as its flows are spread over many outputs. Nor has a link between switches under adaptive routing,
     * where a flow that gets too few turns moves to its other paths.
     */
    private boolean arbitrates(int link) {
        return filling.limiting[link]
                && problem.flowsOn(link) > 1
                && problem.cables[link] == 1
                && !(adapts && problem.link(link).part == Part.FABRIC)
                && problem.followsCable(problem.hopsByLink[problem.firstOfLink[link]]);
    }

    private void countAcknowledgements() {
        acknowledgements.clear();
        for (int flow = 0; flow < problem.flows.size(); flow++) {
            BulkTransfer transfer = problem.flows.get(flow).transfer;
            SharedLink[] back = transfer.ackPath;
            for (int hop = 1; hop < back.length; hop++) {
                if (back[hop].solve == transfer.solve
                        && arbitrates(problem.numberOf(back[hop], transfer))
                        && back[hop - 1].solve == transfer.solve) {
                    acknowledgements.addTo(
                            turn(problem.numberOf(back[hop - 1], transfer), problem.numberOf(back[hop], transfer)),
                            filling.rate[flow] * transfer.acksPerPacket);
                }
            }
        }
    }

    private static long turn(int input, int output) {
        return (long) input << Integer.SIZE | output;
    }

    private void weigh(int flow) {
        double factor = inherited[problem.linkOf[filling.bottleneck[flow]]];
        for (int hop = filling.bottleneck[flow]; hop >= filling.firstBacklogged[flow]; hop--) {
            if (filling.queuedBy[problem.linkOf[hop]] == hop && hop < filling.bottleneck[flow]) {
                inherited[problem.linkOf[hop]] = factor;
            }
            factor *= factors[hop];
        }
        // Sprayed paths keep their shares, so all of them take the factor of the path that limits.
        int end = keepsShares ? problem.endSibling[flow] : flow + 1;
        for (int each = keepsShares ? problem.firstSibling[flow] : flow; each < end; each++) {
            filling.weight[each] *= factor;
        }
    }

    /** Sets the factors of a link's hops. Returns whether any is far from 1. */
    private boolean findFactors(int link) {
        inputs.clear();
        for (int index = problem.firstOfLink[link]; index < problem.firstOfLink[link + 1]; index++) {
            int hop = problem.hopsByLink[index];
            int flow = problem.flowOf[hop];
            int input = problem.linkOf[hop - 1];
            if (carried[input] == 0) {
                inputs.add(input);
            }
            carried[input] += filling.rate[flow];
            backlogged[input] |= hop >= filling.firstBacklogged[flow] && hop <= filling.bottleneck[flow];
        }
        double total = 0;
        double totalTurns = 0;
        for (int index = 0; index < inputs.size(); index++) {
            int input = inputs.getInt(index);
            if (backlogged[input]) {
                // Acknowledgements that would need more turns than the data queue up themselves.
                double acks = Math.min(carried[input], acknowledgements.get(turn(input, link)));
                turns[input] = problem.cables[input] * carried[input] / (carried[input] + acks);
                total += carried[input];
                totalTurns += turns[input];
            }
        }
        boolean unfair = false;
        for (int index = problem.firstOfLink[link]; index < problem.firstOfLink[link + 1]; index++) {
            int hop = problem.hopsByLink[index];
            int input = problem.linkOf[hop - 1];
            factors[hop] = backlogged[input] ? total * turns[input] / totalTurns / carried[input] : 1;
            unfair |= Math.abs(factors[hop] - 1) > TOLERANCE;
        }
        for (int index = 0; index < inputs.size(); index++) {
            carried[inputs.getInt(index)] = 0;
            backlogged[inputs.getInt(index)] = false;
        }
        return unfair;
    }
}

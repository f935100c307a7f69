package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.engine.RandomStream;
import io.fabricbench.emulator.topology.PathFinder;
import io.fabricbench.emulator.topology.Route;
import io.fabricbench.emulator.topology.Routing;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the paths between adapters over a {@link FlowFabric}. */
final class FlowPaths {
    /** How many path numbers stand for all the paths of a flow that is spread. */
    private static final int SAMPLES = 64;

    /**
     * The step between sampled path numbers. It is prime, so that they take any number of ports in turn, and large, so that
     * their high digits differ too. All the steps together span less than half of the numbers, and never wrap round.
     */
    private static final int STEP = 5_184_457;

    /** A detour's weight beside a shortest path. It is small, so that detours fill only as the shortest paths do. */
    private static final double DETOUR_SHARE = 0.125;

    /** If the sampled paths carry this much of a flow, each gets its exact share and not its share of the samples. */
    private static final double NEARLY_ALL = 0.9;

    private static final int MOST_CACHED_PAIRS = 1 << 14;

    private static final int RECENT_PEERS = 8;

    private final FlowSpec spec;
    private final FlowFabric fabric;
    private final PathFinder finder;
    private final boolean trunked;
    private final Long2ObjectOpenHashMap<Path[]> pathsByLeaves = new Long2ObjectOpenHashMap<>();
    private final IntArrayList traced = new IntArrayList();
    private final IntArrayList tracedLanes = new IntArrayList();

    /**
     * Each adapter's paths to a few recent peers, as the ranks of a host often talk to one other host, and reply to it. Two
     * words of {@link #recentKeys} give the peer and the connection of each.
     */
    private Path[] @Nullable [] recentPaths = {};

    private long[] recentKeys = {};

    /** The version of the fabric that the remembered paths belong to. */
    private int version;

    FlowPaths(FlowSpec spec, FlowFabric fabric) {
        this.spec = spec;
        this.fabric = fabric;
        this.finder = fabric.finder;
        this.trunked = usesTrunks(spec);
    }

    /**
     * Whether links that spread flows load alike count as one, which saves listing a large tree's thousands of paths.
     * Faults make links unlike, so then every path is listed if there are few enough.
     */
    static boolean usesTrunks(FlowSpec spec) {
        int paths = spec.topology().trunkedPaths();
        return spec.spreadsFlows()
                && spec.fabric().routes() == Route.ALL_PATHS
                && paths > (spec.linksChange() ? SAMPLES : 0);
    }

    /** The most paths that one transfer is solved over. */
    static int mostPaths(FlowSpec spec) {
        if (!spec.spreadsFlows() || usesTrunks(spec) || spec.topology().fabricLinks() == 0) {
            return 1;
        }
        int inTree = spec.topology().trunkedPaths();
        return Math.min(Math.min(SAMPLES, spec.fabric().routes()), inTree > 0 ? inTree : SAMPLES);
    }

    /** The paths that a connection's packets take and that are up. Shortest paths come first. */
    Path[] between(FlowAdapter from, FlowAdapter to, long connectionKey) {
        if (version != fabric.version()) {
            version = fabric.version();
            pathsByLeaves.clear();
            Arrays.fill(recentPaths, null);
        }
        // Only under ECMP do the paths depend on the connection.
        long key = spec.fabric().routing() == Routing.ECMP ? connectionKey : 0;
        int place = from.number * RECENT_PEERS + (HashCommon.mix(to.number) & (RECENT_PEERS - 1));
        if (place >= recentPaths.length) {
            recentPaths = ObjectArrays.grow(recentPaths, place + 1);
            recentKeys = Arrays.copyOf(recentKeys, 2 * recentPaths.length);
        }
        Path[] found = recentPaths[place];
        if (found == null || recentKeys[2 * place] != to.number || recentKeys[2 * place + 1] != key) {
            found = find(from, to, connectionKey);
            recentPaths[place] = found;
            recentKeys[2 * place] = to.number;
            recentKeys[2 * place + 1] = key;
        }
        return found;
    }

    private Path[] find(FlowAdapter from, FlowAdapter to, long connectionKey) {
        int routes = spec.fabric().routes();
        if (!spec.spreadsFlows() || trunked) {
            Path path = trace(from, to, trunked ? to.host : from.pathNumbers.next(to.host, connectionKey, 0), false);
            return path == null ? new Path[0] : new Path[] {path};
        }
        if (routes != Route.ALL_PATHS) {
            return sample(from, to, Math.min(routes, SAMPLES), from.pathNumbers.next(to.host, connectionKey, 0), 1);
        }
        if (from.uplink.down || to.downlink.down) {
            return new Path[0];
        }
        long leaves = (long) finder.farSwitch(finder.uplink(from.host, from.rail())) << Integer.SIZE
                | finder.farSwitch(finder.uplink(to.host, to.rail()));
        Path[] known = pathsByLeaves.get(leaves);
        if (known == null) {
            if (pathsByLeaves.size() == MOST_CACHED_PAIRS) {
                pathsByLeaves.clear();
            }
            // Each pair of leaves starts elsewhere, or all would leave out the same paths.
            int first = Math.floorMod(RandomStream.mix(leaves), Route.PATH_NUMBERS / 2);
            known = sample(from, to, SAMPLES, first, STEP);
            pathsByLeaves.put(leaves, known);
        }
        return Arrays.stream(known)
                .map(path -> path.between(from.uplink, to.downlink))
                .toArray(Path[]::new);
    }

    /** The distinct paths of some evenly spaced path numbers, each with its share of them. */
    private Path[] sample(FlowAdapter from, FlowAdapter to, int count, int first, int step) {
        Map<List<SharedLink>, Path> found = new LinkedHashMap<>();
        int[] numbers = IntStream.range(0, count)
                .map(index -> (first + index * step) & (Route.PATH_NUMBERS - 1))
                .toArray();

        Map<List<SharedLink>, Path> exact = new LinkedHashMap<>();
        for (int number : numbers) {
            Path path = trace(from, to, number, false);
            if (path != null) {
                if (spec.fabric().routes() == Route.ALL_PATHS && !exact.containsKey(List.of(path.links()))) {
                    merge(
                            exact,
                            path,
                            finder.chanceOf(finder.uplink(from.host, from.rail()), to.host, to.rail(), number),
                            false);
                }

                merge(found, path, 1.0 / count, false);
            }
        }
        if (exact.values().stream().mapToDouble(Path::share).sum() > NEARLY_ALL) {
            found.putAll(exact);
        }
        if (spec.fabric().routing() == Routing.ADAPTIVE
                && spec.topology().hasDetours()
                && spec.fabric().routes() > found.size()) {
            Set<List<SharedLink>> shortest = Set.copyOf(found.keySet());
            for (int index = 0; index < Math.min(count, spec.fabric().routes() - shortest.size()); index++) {
                Path path = trace(from, to, numbers[index], true);
                if (path != null && !shortest.contains(List.of(path.links()))) {
                    merge(found, path, DETOUR_SHARE / count, true);
                }
            }
        }
        if (spec.keepsShares()) {
            fabric.spraysUnevenly |= found.values().stream()
                            .mapToDouble(Path::slowestPsPerByte)
                            .distinct()
                            .count()
                    > 1;
        }
        double total = found.values().stream().mapToDouble(Path::share).sum();
        return found.values().stream()
                .map(path -> new Path(path.links(), path.lanes(), path.share() / total, path.detour()))
                .toArray(Path[]::new);
    }

    private static void merge(Map<List<SharedLink>, Path> found, Path path, double share, boolean detour) {
        found.merge(
                List.of(path.links()),
                new Path(path.links(), path.lanes(), share, detour),
                (known, more) -> new Path(known.links(), known.lanes(), known.share() + share, detour));
    }

    /** The path of a packet with some path number, or null if there is none or it is down. */
    @Nullable
    Path trace(FlowAdapter from, FlowAdapter to, int pathNumber, boolean detour) {
        traced.clear();
        tracedLanes.clear();
        if (!finder.trace(
                finder.uplink(from.host, from.rail()), to.host, to.rail(), pathNumber, detour, traced, tracedLanes)) {
            return null;
        }
        SharedLink[] path = new SharedLink[traced.size()];
        byte[] lanes = new byte[path.length];
        for (int hop = 0; hop < path.length; hop++) {
            path[hop] = fabric.link(traced.getInt(hop));
            if (path[hop].down) {
                return null;
            }
            lanes[hop] = path[hop].part == Part.FABRIC && spec.fabric().deadlockAvoidance()
                    ? (byte) tracedLanes.getInt(hop)
                    : 0;
        }
        return new Path(path, lanes, 1, false);
    }
}

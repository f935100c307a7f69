package io.fabricbench.emulator.fabric;

import static io.fabricbench.emulator.TestRun.GBPS;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import io.fabricbench.emulator.run.Outline;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FabricMapTest {
    @SuppressWarnings({"unchecked", "NullAway"})
    private static <T> List<T> column(TestPoint point, String table, String column) {
        return ((Map<String, Map<String, List<T>>>) point.values().get("fabric_map"))
                .get(table)
                .get(column);
    }

    private static long sum(TestPoint point, String table, String column) {
        return FabricMapTest.<Long>column(point, table, column).stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** The ends of the links whose value in a column is above 0. */
    private static List<String> linksWith(TestPoint point, String column) {
        List<String> names = Stream.of("switches", "hosts")
                .flatMap(table -> FabricMapTest.<String>column(point, table, "name").stream())
                .toList();
        List<Number> values = column(point, "links", column);
        List<Long> from = column(point, "links", "from");
        List<Long> to = column(point, "links", "to");
        return IntStream.range(0, values.size())
                .filter(link -> values.get(link).doubleValue() > 0)
                .mapToObj(link -> names.get(from.get(link).intValue()) + ">"
                        + names.get(to.get(link).intValue()))
                .toList();
    }

    private static TestRun everyHost() {
        return TestRun.of("flows", "pattern", "permutation", "size", 4096).onPlainWire();
    }

    private static TestRun dragonfly(int groups, int switches, int global) {
        return everyHost()
                .topology(
                        "dragonfly",
                        "groups",
                        groups,
                        "switches_per_group",
                        switches,
                        "hosts_per_switch",
                        1,
                        "global_links_per_switch",
                        global);
    }

    static Stream<TestRun> topologies() {
        return Stream.of(
                everyHost().topology("fat_tree", "radix", 4, "levels", 1),
                everyHost().topology("fat_tree", "radix", 36, "levels", 2),
                everyHost().topology("fat_tree", "radix", 4, "levels", 6),
                dragonfly(5, 2, 2),
                dragonfly(41, 8, 5),
                everyHost().topology("torus", "dimensions", List.of(70)),
                everyHost().topology("torus", "dimensions", List.of(19, 13, 2)));
    }

    @ParameterizedTest
    @MethodSource("topologies")
    void aSmallMapAccountsForEverySwitchHostAndCable(TestRun run) {
        TestPoint point = run.point();
        Outline outline = run.outline();
        assertThat(sum(point, "switches", "count")).isEqualTo(outline.switches());
        assertThat(sum(point, "hosts", "count")).isEqualTo(outline.hosts());
        assertThat(sum(point, "links", "cables")).isEqualTo(outline.links());
        assertThat(column(point, "switches", "count")).doesNotContain(0L);
        assertThat(FabricMapTest.<Double>column(point, "links", "max_percent"))
                .hasSizeLessThanOrEqualTo(256 + 64)
                .contains(point.rows("busiest_links").get(0).number("utilisation_percent"));
    }

    @Test
    void aLargeTreeIsGroupedByPod() {
        TestPoint point =
                everyHost().topology("fat_tree", "radix", 12, "levels", 3).point();
        assertThat(column(point, "switches", "name"))
                .contains("leaf0 to leaf2", "leaf3 to leaf5", "spine69 to spine71");
    }

    @Test
    void itShowsTheWayRoundAFailedCableOnEachRail() {
        TestPoint point = TestRun.flow(0, 7, 1 << 20)
                .onPlainWire()
                .topology("fat_tree", "radix", 4, "levels", 2)
                .system("adapter.rails", 2)
                .fault("links_down", "links", List.of(List.of("leaf0", "spine1")))
                .fault("link_degraded", "links", List.of(List.of("leaf1", "spine1")), "rate", GBPS)
                .point();
        assertThat(linksWith(point, "max_percent"))
                .containsExactlyInAnyOrder("host0>leaf0", "leaf0>spine0", "spine0>leaf3", "leaf3>host7");
        assertThat(linksWith(point, "down")).containsExactly("leaf0>spine1");
        assertThat(linksWith(point, "degraded")).containsExactly("leaf1>spine1");
        assertThat(FabricMapTest.<List<Double>>column(point, "links", "rail_max_percent"))
                .filteredOn(rails -> rails.get(0) > 50 && rails.get(1) > 50)
                .hasSize(4);
    }
}

package io.fabricbench.results.digest;

import io.fabricbench.protocol.v1.Outcome;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.SqlArrayValue;
import org.springframework.stereotype.Component;

/** Writes and reads digests in bulk. A read leaves out an outcome that has been freed. */
@Component
public class Digests {
    private static final int ROWS_AT_ONCE = 5_000;
    private static final int RESULT_BYTES_AT_ONCE = 8 << 20;

    private final JdbcClient sql;

    Digests(JdbcClient sql) {
        this.sql = sql;
    }

    /** An outcome that is being freed is passed over. Rows go in by hash, so that two callers cannot deadlock. */
    public void add(List<Outcome> outcomes) {
        if (outcomes.isEmpty()) {
            return;
        }
        List<Digest> digests = outcomes.stream()
                .map(outcome -> new Digest(outcome.getResultJson()))
                .toList();
        sql.sql("""
                insert into outcome_digests
                select hash, outline, bottlenecks, figures
                from unnest(:hashes, :outlines, :bottlenecks, :figures) as given (hash, outline, bottlenecks, figures)
                    join outcomes using (hash)
                order by hash for key share of outcomes skip locked
                on conflict do nothing
                """)
                .param("hashes", outcomes.stream().map(Outcome::getHash).toArray(String[]::new))
                .param("outlines", digests.stream().map(Digest::outline).toArray(String[]::new))
                .param("bottlenecks", digests.stream().map(Digest::bottlenecks).toArray(String[]::new))
                .param("figures", new SqlArrayValue("bytea", (Object[])
                        digests.stream().map(Digest::figures).toArray(byte[][]::new)))
                .update();
    }

    /** Equal outlines are one object. Outcomes that were stored before there were digests get theirs now. */
    public Map<String, Outline> outlines(Collection<String> hashes) {
        Map<String, Outline> byText = new HashMap<>();
        Map<String, Outline> found = new HashMap<>();
        RowCallbackHandler reader =
                row -> found.put(row.getString(1), byText.computeIfAbsent(row.getString(2), Outline::read));
        select("outline", hashes, reader);
        List<String> missing =
                hashes.stream().filter(hash -> !found.containsKey(hash)).toList();
        inBatches(missing, this::addMissing);
        select("outline", missing, reader);
        return found;
    }

    /** One metric's figure at each point, of those outcomes that have the metric. */
    public Map<String, double[]> figures(Map<String, Outline> outlines, String metric) {
        Map<String, double[]> found = new HashMap<>();
        IdentityHashMap<Outline, List<String>> alike = new IdentityHashMap<>();
        outlines.forEach((hash, outline) ->
                alike.computeIfAbsent(outline, key -> new ArrayList<>()).add(hash));
        Map<String, List<String>> bySlice = new HashMap<>();
        alike.forEach((outline, hashes) -> {
            int column = outline.metrics().indexOf(metric);
            int bytes = outline.points() * Double.BYTES;
            if (column >= 0) {
                String slice = "substring(figures from " + (column * bytes + 1) + " for " + bytes + ")";
                bySlice.computeIfAbsent(slice, key -> new ArrayList<>()).addAll(hashes);
            }
        });
        bySlice.forEach((slice, hashes) ->
                select(slice, hashes, row -> found.put(row.getString(1), doubles(row.getBytes(2)))));
        return found;
    }

    /** Every metric in its outline's order, and within a metric every point. */
    public Map<String, double[]> allFigures(Collection<String> hashes) {
        Map<String, double[]> found = new HashMap<>();
        select("figures", hashes, row -> found.put(row.getString(1), doubles(row.getBytes(2))));
        return found;
    }

    /** Each point's bottleneck, or the empty string. */
    public Map<String, List<String>> bottlenecks(Collection<String> hashes) {
        Map<String, List<String>> byText = new HashMap<>();
        Map<String, List<String>> found = new HashMap<>();
        select(
                "bottlenecks",
                hashes,
                row -> found.put(
                        row.getString(1),
                        byText.computeIfAbsent(row.getString(2), text -> List.of(text.split(",", -1)))));
        return found;
    }

    private void addMissing(String[] hashes) {
        sql.sql("""
                select array_agg(hash) from (
                    select hash, sum(size_bytes) over (order by hash) / :budget as batch
                    from outcomes where hash = any (:hashes)) sized
                group by batch
                """)
                .param("budget", RESULT_BYTES_AT_ONCE)
                .param("hashes", hashes)
                .query((row, number) -> (String[]) row.getArray(1).getArray())
                .list()
                .forEach(batch -> add(sql.sql("select hash, result_json from outcomes where hash = any (:hashes)")
                        .param("hashes", batch)
                        .query((row, number) -> Outcome.newBuilder()
                                .setHash(row.getString(1))
                                .setResultJson(row.getString(2))
                                .build())
                        .list()));
    }

    private void select(String column, Collection<String> hashes, RowCallbackHandler reader) {
        inBatches(
                hashes,
                batch -> sql.sql("select hash, " + column + " from outcome_digests where hash = any (:hashes)")
                        .param("hashes", batch)
                        .query(reader));
    }

    private static void inBatches(Collection<String> hashes, Consumer<String[]> action) {
        String[] all = hashes.toArray(String[]::new);
        for (int first = 0; first < all.length; first += ROWS_AT_ONCE) {
            action.accept(Arrays.copyOfRange(all, first, Math.min(all.length, first + ROWS_AT_ONCE)));
        }
    }

    private static double[] doubles(byte[] bytes) {
        double[] figures = new double[bytes.length / Double.BYTES];
        ByteBuffer.wrap(bytes).asDoubleBuffer().get(figures);
        return figures;
    }
}

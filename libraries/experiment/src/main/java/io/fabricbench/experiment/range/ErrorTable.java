package io.fabricbench.experiment.range;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvReader;
import io.fabricbench.emulator.parameter.Unit;
import io.fabricbench.experiment.quantity.Amounts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The model's errors on real clusters, by kind of run, basis and scale. */
public record ErrorTable(List<Entry> entries) {
    /** An entry serves runs up to this many times the nodes and the ranks that were measured. */
    private static final int SCALE_REACH = 2;

    /** The same for the size of a message. Large messages only continue a straight line, so they reach further. */
    private static final int SIZE_REACH = 16;

    private static final String TEXT = resource();

    /** The table that ships. docs/validation.md gives the command that makes it. */
    public static final ErrorTable BUILT_IN = parse(TEXT);

    /** Changes with the table, so that a stored result is not reused with an older table's ranges. */
    static final String VERSION = Integer.toHexString(TEXT.hashCode());

    /**
     * What was run.
     *
     * @param hardware the kind of transport or, for training, of GPU
     */
    public record Scope(String hardware, long nodes, long ranks, long sizeBytes) {}

    /**
     * The errors of one kind of run, on one basis, at some sizes, from some number of nodes on.
     *
     * @param low the factor on an emulated time that one measurement in ten falls below
     * @param high the factor that one in ten exceeds
     * @param fitPercent the typical error of the profiles' own fits, which the factors already contain
     */
    public record Entry(
            RunKind kind,
            Basis basis,
            SizeBand sizes,
            long fromNodes,
            long mostNodes,
            long mostRanks,
            long largestBytes,
            List<String> hardware,
            int clusters,
            int rows,
            double low,
            double high,
            double fitPercent) {

        /** The factors on a time. A profile that fits worse than the table's did adds its excess, in quadrature. */
        public FigureRange factors(double profileFitPercent) {
            double own = StrictMath.log1p(profileFitPercent / 100);
            double typical = StrictMath.log1p(fitPercent / 100);
            double excess = Math.sqrt(Math.max(0, own * own - typical * typical));
            return new FigureRange(
                    StrictMath.exp(-StrictMath.hypot(StrictMath.log(low), excess)),
                    StrictMath.exp(StrictMath.hypot(StrictMath.log(high), excess)));
        }

        boolean reaches(long nodes, long ranks) {
            // One node says nothing about a network.
            long nodeLimit = mostNodes == 1 ? 1 : SCALE_REACH * mostNodes;
            return fromNodes <= nodes && nodes <= nodeLimit && ranks <= SCALE_REACH * mostRanks;
        }
    }

    /** Reads a table as CSV, in which lines that start with # are comments. */
    public static ErrorTable parse(String csv) {
        return new ErrorTable(CsvReader.builder().commentStrategy(CommentStrategy.SKIP).ofNamedCsvRecord(csv).stream()
                .map(row -> new Entry(
                        RunKind.named(row.getField("kind")),
                        Basis.named(row.getField("basis")),
                        SizeBand.named(row.getField("sizes")),
                        Long.parseLong(row.getField("from_nodes")),
                        Long.parseLong(row.getField("most_nodes")),
                        Long.parseLong(row.getField("most_ranks")),
                        Long.parseLong(row.getField("largest_bytes")),
                        List.of(row.getField("hardware").split(" ")),
                        Integer.parseInt(row.getField("clusters")),
                        Integer.parseInt(row.getField("rows")),
                        Double.parseDouble(row.getField("low")),
                        Double.parseDouble(row.getField("high")),
                        Double.parseDouble(row.getField("fit_percent"))))
                .toList());
    }

    /**
     * The entry for a run. If its own basis has none that reaches it, the next weaker basis is tried, never a stronger.
     * It is empty if nothing like the run was validated, and {@link #whyNone} then says what is unlike.
     */
    public Optional<Entry> find(RunKind kind, Basis basis, Scope run) {
        List<Entry> usable = usable(kind, basis);
        if (!knowsHardware(kind, run) || run.sizeBytes() > SIZE_REACH * largestBytes(kind)) {
            return Optional.empty();
        }
        return usable.stream()
                .filter(entry ->
                        entry.reaches(run.nodes(), run.ranks()) && entry.sizes().holds(run.sizeBytes()))
                .min(Comparator.comparing(Entry::basis)
                        .thenComparingLong(entry -> -entry.fromNodes())
                        .thenComparing(entry -> entry.sizes() == SizeBand.ALL));
    }

    /** A clause that says why {@link #find} found nothing. */
    String whyNone(RunKind kind, Basis basis, Scope run) {
        List<Entry> usable = usable(kind, basis);
        if (usable.isEmpty()) {
            return kind.words() + " have not been compared with enough real clusters";
        }
        if (!knowsHardware(kind, run)) {
            return "%s have not been compared with a real cluster %s `%s`"
                    .formatted(kind.words(), kind == RunKind.TRAINING ? "of GPU" : "under transport", run.hardware());
        }
        if (run.sizeBytes() > SIZE_REACH * largestBytes(kind)) {
            return "%s have been compared with real clusters only up to %s"
                    .formatted(kind.words(), Amounts.text(largestBytes(kind), Unit.BYTES));
        }
        if (run.nodes() == 1) {
            return kind.words() + " of this many ranks in one node have not been compared with enough real clusters";
        }
        return String.format(
                Locale.ROOT,
                "%s%s have been compared with enough real clusters only up to %,d nodes and %,d ranks",
                basis == Basis.FITTED ? "" : "with such a profile, ",
                kind.words(),
                usable.stream().mapToLong(Entry::mostNodes).max().orElseThrow(),
                usable.stream().mapToLong(Entry::mostRanks).max().orElseThrow());
    }

    private List<Entry> usable(RunKind kind, Basis basis) {
        return of(kind).filter(entry -> entry.basis().compareTo(basis) >= 0).toList();
    }

    private boolean knowsHardware(RunKind kind, Scope run) {
        return of(kind).anyMatch(entry -> entry.hardware().contains(run.hardware()));
    }

    private long largestBytes(RunKind kind) {
        return of(kind).mapToLong(Entry::largestBytes).max().orElse(0);
    }

    private Stream<Entry> of(RunKind kind) {
        return entries.stream().filter(entry -> entry.kind() == kind);
    }

    private static String resource() {
        try (InputStream in = ErrorTable.class.getResourceAsStream("/errors.csv")) {
            return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.fabricbench.analysis.study;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.fabricbench.analysis.calibration.Calibration;
import io.fabricbench.analysis.curve.CurveHeading;
import io.fabricbench.analysis.curve.Testbed;
import io.fabricbench.analysis.measurement.Hints;
import io.fabricbench.analysis.measurement.Imported;
import io.fabricbench.analysis.measurement.Measurement;
import io.fabricbench.analysis.validation.Validation;
import io.fabricbench.analysis.validation.ValidationResult.ValidationCurve;
import io.fabricbench.analysis.validation.ValidationResult.ValidationPoint;
import io.fabricbench.emulator.run.Watcher;
import io.fabricbench.experiment.document.DocumentLimits;
import io.fabricbench.experiment.file.LocalFiles;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.profile.ProfileStore;
import io.fabricbench.experiment.profile.Profiles;
import io.fabricbench.experiment.range.Basis;
import io.fabricbench.experiment.range.ProfileFit;
import io.fabricbench.experiment.range.RunKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A line of clusters.csv: one cluster's measurements, and the profile that is to predict them. */
record ClusterCase(
        String id, String cluster, String role, String profile, List<String> sets, List<String> files, String without) {
    /** It keeps the study to minutes. Slower rows run as flows or are left out, as with {@code validate --row-time}. */
    private static final Duration ROW_TIME = Duration.ofSeconds(2);

    /** NCCL has far fewer rows, and its largest runs are the point of them. */
    private static final Duration NCCL_ROW_TIME = Duration.ofMinutes(2);

    /** Of a collective's sizes, which are costly and err like their neighbours, one in so many is scored. */
    private static final int THINNING = 4;

    private static final int NCCL_THINNING = 2;

    private static final int THREADS = Runtime.getRuntime().availableProcessors();
    private static final LocalFiles FILES = new LocalFiles(Path.of(""));

    static List<ClusterCase> all() {
        return csv(Path.of("src/test/resources/clusters.csv")).stream()
                .map(line -> new ClusterCase(
                        line.getField("id"),
                        line.getField("cluster"),
                        line.getField("role"),
                        line.getField("profile"),
                        words(line.getField("set")).map(set -> "system." + set).toList(),
                        words(line.getField("files")).toList(),
                        line.getField("without")))
                .toList();
    }

    static List<NamedCsvRecord> csv(Path file) {
        return CsvReader.builder().commentStrategy(CommentStrategy.SKIP).ofNamedCsvRecord(text(file)).stream()
                .toList();
    }

    /** @param kept where a calibrated profile is written, and is taken from if it is already there */
    List<ScoredRow> score(Path folder, Path kept) {
        if (files.get(0).endsWith("training.csv")) {
            return TrainingSteps.score(this, csv(folder.resolve(files.get(0))));
        }
        List<Measurement> measured = files.stream()
                .flatMap(file -> read(folder.resolve(file)))
                .filter(row -> !row.benchmark().equals(without))
                .toList();
        boolean calibrates = role.equals("calibrate");
        String name = calibrates ? calibrated(measured, kept.resolve(id + ".yaml")) : profile;
        Testbed testbed = Testbed.of(name, calibrates ? List.of() : sets, FILES, ProfileStore.NONE);
        ProfileFit fit = Objects.requireNonNullElse(
                new Profiles(Model.EMULATOR, DocumentLimits.DEFAULT, FILES, ProfileStore.NONE)
                        .find(name)
                        .fit(),
                new ProfileFit(Map.of(), true, false, Map.of()));
        String transport = testbed.value("system.transport.kind").orElseThrow().toString();
        List<ScoredRow> rows = new ArrayList<>();
        for (ValidationCurve curve : new Validation(
                        testbed, thinned(measured), kind(measured.get(0)) == RunKind.NCCL ? NCCL_ROW_TIME : ROW_TIME)
                .run(THREADS, Watcher.NONE)
                .curves()) {
            CurveHeading heading = curve.heading();
            RunKind kind = heading.runKind().orElseThrow();
            long nodes = Objects.requireNonNull(heading.nodes());
            for (ValidationPoint point : curve.points()) {
                rows.add(new ScoredRow(
                        cluster,
                        role,
                        profile,
                        kind,
                        basis(kind, fit),
                        transport,
                        fit.errorOn(kind).orElse(0),
                        heading.benchmark(),
                        nodes,
                        nodes * Objects.requireNonNull(heading.ranksPerNode()),
                        point.sizeBytes(),
                        heading.unit().equals(Measurement.MB_S),
                        point.measured(),
                        point.model()));
            }
        }
        return rows;
    }

    private Basis basis(RunKind kind, ProfileFit fit) {
        if (role.equals("borrowed") || role.equals("tuned")) {
            return Basis.named(role);
        }
        return fit.errorPercent().containsKey(kind.key()) ? Basis.FITTED : Basis.CALIBRATED;
    }

    /** The fit sees one and two nodes, without their neighbour exchanges or empty messages. */
    private String calibrated(List<Measurement> measured, Path file) {
        if (!Files.exists(file)) {
            List<Measurement> shown = measured.stream()
                    .filter(row -> Objects.requireNonNull(row.nodes()) <= 2 && kind(row) != RunKind.EXCHANGE)
                    .filter(row -> row.sizeBytes() > 0)
                    .toList();
            try {
                Files.writeString(
                        file,
                        Calibration.fit(
                                        Testbed.of(profile, sets, FILES, ProfileStore.NONE),
                                        shown,
                                        THREADS,
                                        Watcher.NONE)
                                .profile());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return file.toString();
    }

    private static List<Measurement> thinned(List<Measurement> measured) {
        Map<List<?>, List<Measurement>> curves = measured.stream()
                .collect(Collectors.groupingBy(
                        row -> Arrays.asList(row.benchmark(), row.nodes(), row.ranksPerNode(), row.unit()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return curves.values().stream()
                .flatMap(curve -> {
                    RunKind kind = kind(curve.get(0));
                    boolean isLong = curve.size() > 10 && (kind == RunKind.COLLECTIVE || kind == RunKind.EXCHANGE);
                    int step = kind == RunKind.NCCL ? NCCL_THINNING : isLong ? THINNING : 1;
                    return IntStream.range(0, curve.size())
                            .filter(index -> (curve.size() - 1 - index) % step == 0)
                            .mapToObj(curve::get);
                })
                .filter(ClusterCase::isAffordable)
                .toList();
    }

    /** With many ranks on each node, these rows take minutes where the estimate says seconds. */
    private static boolean isAffordable(Measurement row) {
        int perNode = Objects.requireNonNull(row.ranksPerNode());
        int ranks = perNode * Objects.requireNonNull(row.nodes());
        if (perNode < 16 || ranks <= 256) {
            return true;
        }
        return row.benchmark().matches(".*(allgather|alltoall)")
                ? row.sizeBytes() <= (ranks <= 1024 ? 1024 : 16)
                : (long) ranks * row.sizeBytes() <= 1 << 25;
    }

    private static @Nullable RunKind kind(Measurement row) {
        return new CurveHeading(row.benchmark(), null, row.nodes(), row.ranksPerNode(), row.unit(), null)
                .runKind()
                .orElse(null);
    }

    private static Stream<Measurement> read(Path file) {
        String text = text(file);
        if (!text.startsWith("operation,")) {
            return Imported.read(file.toString(), text.lines().toList(), Hints.NONE).measurements().stream();
        }
        // PICO times the slowest rank. Its reduce_scatter does not say whether a size is a rank's share or the whole.
        return csv(file).stream()
                .filter(row -> row.getField("algorithm").equals("default")
                        && !row.getField("operation").equals("reduce_scatter"))
                .map(row -> new Measurement(
                        "osu_" + row.getField("operation") + "_tmax",
                        Integer.valueOf(row.getField("nodes")),
                        Integer.valueOf(row.getField("ranks_per_node")),
                        Long.parseLong(row.getField("size_bytes")),
                        Double.parseDouble(row.getField("median_us")),
                        Measurement.MICROSECONDS));
    }

    private static Stream<String> words(String text) {
        return Stream.of(text.split(" ", -1)).filter(word -> !word.isEmpty());
    }

    private static String text(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

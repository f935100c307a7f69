package io.fabricbench.experiment.plan;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.input.Inputs;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.experiment.document.Document;
import io.fabricbench.experiment.document.KeyPaths;
import io.fabricbench.experiment.document.Names;
import io.fabricbench.experiment.document.Origin;
import io.fabricbench.experiment.document.Place;
import io.fabricbench.experiment.document.YamlNode;
import io.fabricbench.experiment.file.FileResolver;
import io.fabricbench.experiment.input.FileInputs;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.profile.ProfileStore;
import io.fabricbench.experiment.profile.Profiles;
import io.fabricbench.experiment.resolve.Resolver;
import io.fabricbench.experiment.resolve.Shapes;
import io.fabricbench.experiment.resolve.UnknownKeys;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads experiments. It finds every error in every run before it gives a plan. Not thread-safe. */
public final class Planner {
    /**
     * Before {@code exclude} is applied, a sweep may have this many times as many combinations as the limit on runs.
     */
    private static final int EXCLUDE_ALLOWANCE = 4;

    private final Model model;
    private final PlanLimits limits;
    private final FileResolver files;
    private final ProfileStore saved;
    private final Shape.Group shape;

    public Planner(Model model, PlanLimits limits, FileResolver files, ProfileStore saved) {
        this.model = model;
        this.limits = limits;
        this.files = files;
        this.saved = saved;
        this.shape = FileFormat.run(model);
    }

    /**
     * Validates an experiment and expands it.
     *
     * @param sets overrides as {@code PATH=VALUE}
     * @throws BadInput with every error
     */
    public Plan plan(String text, List<String> sets) {
        Document document = Document.parse(text, limits.document());
        ErrorCollector errors = new ErrorCollector();
        document.errors().forEach(errors::add);
        if (!(document.root() instanceof YamlNode.Mapping written)) {
            throw new BadInput(document.root()
                    .place()
                    .error(
                            "",
                            "an experiment is a mapping with `system` and `workload`, not "
                                    + document.root().shown()));
        }
        GridReader reader = new GridReader(shape, errors);
        Map<String, YamlNode> overrides = new LinkedHashMap<>();
        reader.entries(written.child("set"), "set", "{system.adapter.rails: 2}")
                .forEach((path, value) ->
                        overrides.put(path, value.moved(place -> new Place(Origin.SET, place.line()))));
        overrides.putAll(Assignment.parseFlags(sets, limits.document()));
        List<String> overridden = List.copyOf(overrides.keySet());
        YamlNode.Mapping root =
                applyOwn(written, overrides, errors).with("set", new YamlNode.Mapping(overrides, Place.FLAG));

        // A profile has resolved its own files already.
        Resolver resolver = new Resolver(
                shape, file -> file.place().origin().isExperiment() ? files.resolve(file.text(), null) : file.text());
        Header header = Header.read(root, resolver, errors);
        Grid grid = reader.read(root, overrides);
        RunPatterns patterns = new RunPatterns(grid, reader, resolver, errors);
        Exclusions exclusions = new Exclusions(root.child("exclude"), patterns, reader, errors);
        References references =
                new References(root.child("references"), model.metrics(), patterns, reader, resolver, errors);
        Charts charts = new Charts(model.metrics(), grid, overridden, reader, resolver, errors);
        charts.read(root.child("charts"));
        checkRepeats(root, header, grid, errors);
        YamlNode spanning = Stream.of("sweep", "cases", "repeats")
                .map(root::child)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(root);
        BigInteger runs = grid.size().multiply(BigInteger.valueOf(header.repeats()));
        long allowed =
                Math.min(Integer.MAX_VALUE, (long) limits.maxRuns() * (exclusions.isEmpty() ? 1 : EXCLUDE_ALLOWANCE));
        if (runs.compareTo(BigInteger.valueOf(allowed)) > 0) {
            throw tooMany(runs, root, spanning, errors);
        }

        Profiles profiles = new Profiles(model, limits.document(), files, saved);
        Combinations combinations = new Combinations(body(root, errors), grid, shape, resolver, profiles);
        Inputs inputs = new FileInputs(files);
        RunValidator validator = new RunValidator(model, inputs, limits, grid, header.repeats(), errors);
        IntList kept = new IntArrayList();
        List<List<String>> warnings = new ArrayList<>();
        for (int number = 0, count = grid.size().intValue(); number < count && !errors.isFull(); number++) {
            Combination combination = combinations.get(number);
            validator.weigh(combination);
            if (!exclusions.match(combination)) {
                references.offer(combination, kept.size() * header.repeats(), header.repeats());
                kept.add(number);
                charts.offer(combination);
                warnings.add(validator.check(combination, combinations, number));
            }
        }
        validator.finish(resolver);
        if (!errors.isFull() && overridden.isEmpty()) {
            charts.checkAgainstRuns();
        }
        if (kept.isEmpty() && !errors.isFull()) {
            errors.add(
                    Objects.requireNonNullElse(root.child("exclude"), root),
                    "exclude",
                    "every run is left out; exclude fewer");
        }
        if ((long) kept.size() * header.repeats() > limits.maxRuns()) {
            throw tooMany(BigInteger.valueOf((long) kept.size() * header.repeats()), root, spanning, errors);
        }
        errors.throwIfAny();
        return new Plan(
                header,
                references.list(),
                charts.list(),
                combinations,
                kept,
                warnings,
                grid,
                validator.files(),
                model,
                inputs);
    }

    /** Applies, and takes out of the overrides, those that change the experiment's own keys, such as its name. */
    private static YamlNode.Mapping applyOwn(
            YamlNode.Mapping written, Map<String, YamlNode> overrides, ErrorCollector errors) {
        YamlNode.Mapping root = written;
        for (String path : List.copyOf(overrides.keySet())) {
            String first = KeyPaths.split(path).get(0);
            if (FileFormat.isOwn(first) && !first.equals("set")) {
                YamlNode value = Objects.requireNonNull(overrides.remove(path));
                List<String> keys = path.startsWith("sweep.")
                        ? List.of(first, path.substring("sweep.".length()))
                        : KeyPaths.split(path);
                try {
                    if (keys.size() > 2) {
                        throw new BadInput("give the whole of `" + first + "` instead");
                    }
                    root = new Assignment(
                                    path,
                                    keys,
                                    value.moved(place ->
                                            place.line() == 0 ? place : new Place(Origin.EXPERIMENT, place.line())))
                            .applyTo(root);
                } catch (BadInput e) {
                    errors.add(value, path, String.valueOf(e.getMessage()));
                }
            }
        }
        return root;
    }

    /** The keys that describe a run. */
    private YamlNode.Mapping body(YamlNode.Mapping root, ErrorCollector errors) {
        Map<String, YamlNode> body = new LinkedHashMap<>();
        root.entries().forEach((key, value) -> {
            if (Shapes.find(shape.parameters(), key) != null) {
                body.put(key, value);
            } else if (!FileFormat.isOwn(key) && !key.equals("$schema")) {
                List<String> known = Stream.concat(
                                Stream.concat(shape.parameters().stream(), FileFormat.HEADER.parameters().stream())
                                        .<String>map(Parameter::key),
                                FileFormat.EXPANSION.keySet().stream())
                        .toList();
                errors.add(
                        value,
                        key,
                        "unknown key " + Names.quoted(key) + "; " + UnknownKeys.hint(key, "", known, shape));
                errors.throwIfFull();
            }
        });
        return new YamlNode.Mapping(body, root.place());
    }

    private static void checkRepeats(YamlNode.Mapping root, Header header, Grid grid, ErrorCollector errors) {
        if (header.repeats() > 1
                && grid.axes().stream().anyMatch(axis -> axis.path().equals("seed"))) {
            errors.add(
                    Objects.requireNonNull(root.child("repeats")),
                    "repeats",
                    "`repeats` chooses the seeds, so `seed` cannot be swept as well; remove one of them");
        }
    }

    private BadInput tooMany(BigInteger runs, YamlNode.Mapping root, YamlNode spanning, ErrorCollector errors) {
        String path = Stream.of("sweep", "cases")
                .filter(key -> root.child(key) != null)
                .findFirst()
                .orElse("repeats");
        errors.add(
                spanning,
                path,
                String.format(
                        Locale.ROOT,
                        "the experiment has %,d runs, and the limit is %,d; sweep fewer values, or split it",
                        runs,
                        limits.maxRuns()));
        return errors.failure();
    }
}

package io.fabricbench.experiment.profile;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.input.InputError;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.experiment.document.Document;
import io.fabricbench.experiment.document.KeyPaths;
import io.fabricbench.experiment.document.Names;
import io.fabricbench.experiment.document.Origin;
import io.fabricbench.experiment.document.Place;
import io.fabricbench.experiment.document.YamlNode;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.range.ProfileFit;
import io.fabricbench.experiment.range.RunKind;
import io.fabricbench.experiment.resolve.Findings;
import io.fabricbench.experiment.resolve.Overlay;
import io.fabricbench.experiment.resolve.Resolved;
import io.fabricbench.experiment.resolve.Resolver;
import io.fabricbench.experiment.resolve.Shapes;
import io.fabricbench.experiment.results.Pricing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one profile document. */
final class ProfileReader {
    private static final List<Origin> SECTIONS =
            List.of(Origin.SPECIFICATION, Origin.FITTED, Origin.DERIVED, Origin.INHERITED, Origin.ASSUMED);
    private static final List<String> KEYS = List.of(
            "description", "sources", "base", "fit", "specification", "fitted", "derived", "inherited", "assumed");

    private static final Shape.Group FIT = new Shape.Group(Arrays.stream(RunKind.values())
            .<Parameter<?>>map(
                    kind -> Parameter.real(kind.key(), "The fit's error on " + kind.words() + ", in percent", 0, 1e6))
            .toList());

    /** The keys under {@code host} and {@code mpi} that only runs with several ranks a node can determine. */
    private static final Pattern SHARED_MEMORY = Pattern.compile("(shared|single_copy|cross)_.*");

    private final Shape.Group declarations;
    private final Shape<?> systemShape;
    private final UnaryOperator<String> files;
    private final Function<String, Profile> bases;
    private final List<InputError> errors = new ArrayList<>();

    ProfileReader(Model model, UnaryOperator<String> files, Function<String, Profile> bases) {
        this.declarations = model.declarations();
        this.systemShape = Shapes.at(declarations, "system").get(0);
        this.files = files;
        this.bases = bases;
    }

    Profile read(String name, boolean builtIn, Document document) {
        if (!(document.root() instanceof YamlNode.Mapping root)) {
            throw new BadInput(
                    document.root().place().error("", "a profile is a mapping of " + String.join(", ", KEYS)));
        }
        errors.addAll(document.errors());
        root.entries().forEach((key, value) -> {
            if (!KEYS.contains(key)) {
                errors.add(value.place().error(key, "unknown key " + Names.quoted(key) + "; " + Names.hint(key, KEYS)));
            }
        });
        YamlNode own = new YamlNode.Mapping(Map.of(), Place.DEFAULT);
        for (Origin section : SECTIONS) {
            YamlNode values = root.child(section.label());
            if (values instanceof YamlNode.Mapping) {
                own = merge(own, values.moved(place -> new Place(section, place.line())), "system");
            } else if (values != null && !values.isNull()) {
                errors.add(values.place()
                        .error(section.label(), "expected a mapping shaped like `system`, not " + values.shown()));
            }
        }
        Profile base = base(root.child("base"));
        List<String> sources = new ArrayList<>();
        YamlNode listed = root.child("sources");
        for (YamlNode source : listed instanceof YamlNode.Sequence list
                ? list.items()
                : listed == null ? List.<YamlNode>of() : List.of(listed)) {
            sources.add(text(source, "sources"));
        }
        sources.addAll(base == null ? List.of() : base.sources());
        String description = text(root.child("description"), "description");
        YamlNode inherited = base == null
                ? null
                : base.system().moved(place -> new Place(place.origin().inherited(), place.line()));
        YamlNode system = check(Overlay.of(systemShape, inherited, own));
        Map<String, Double> fitErrors = fitErrors(root.child("fit"));
        if (!errors.isEmpty()) {
            throw new BadInput(errors);
        }
        ProfileFit fit = null;
        if (!fitErrors.isEmpty()) {
            Object values = new Resolver(declarations, YamlNode.Scalar::text)
                    .resolve(systemShape, system, "system")
                    .data();
            Map<String, Object> fitted = new TreeMap<>(values == null ? Map.of() : Json.mapping(values));
            Pricing.KEYS.forEach(fitted::remove);
            fit = new ProfileFit(fitErrors, builtIn, fitsSharedMemory(root), fitted);
        } else if (base != null && !builtIn && root.child(Origin.FITTED.label()) == null) {
            // It only changes its base, as an experiment might. A built-in profile on a base is other hardware.
            fit = base.fit();
        }
        YamlNode mpi = own.child("mpi");
        boolean namesLibrary = !builtIn && mpi != null && mpi.child("library") != null;
        return new Profile(
                name,
                description,
                sources.stream().filter(each -> !each.isEmpty()).distinct().toList(),
                builtIn,
                system,
                fit,
                namesLibrary || (base != null && base.namesLibrary()));
    }

    /** A profile that was calibrated again has its earlier fit under {@code inherited}. */
    private static boolean fitsSharedMemory(YamlNode root) {
        return Stream.of(Origin.FITTED, Origin.INHERITED)
                .flatMap(section -> Stream.ofNullable(root.child(section.label())))
                .flatMap(values -> Stream.of(values.child("host"), values.child("mpi")))
                .anyMatch(part -> part instanceof YamlNode.Mapping mapping
                        && mapping.entries().keySet().stream().anyMatch(SHARED_MEMORY.asMatchPredicate()));
    }

    private Map<String, Double> fitErrors(@Nullable YamlNode given) {
        Map<String, Double> percents = new TreeMap<>();
        if (given != null && !given.isNull()) {
            Resolved fit = new Resolver(declarations, YamlNode.Scalar::text).resolve(FIT, given, "fit");
            errors.addAll(fit.findings().errors());
            if (fit.data() instanceof Map<?, ?> byKind) {
                byKind.forEach((kind, percent) -> percents.put(kind.toString(), ((Number) percent).doubleValue()));
            }
        }
        return percents;
    }

    private @Nullable Profile base(@Nullable YamlNode named) {
        String name = text(named, "base");
        try {
            return name.isEmpty() ? null : bases.apply(name);
        } catch (BadInput e) {
            throw new BadInput(Objects.requireNonNull(named).place().error("base", String.valueOf(e.getMessage())));
        }
    }

    private String text(@Nullable YamlNode node, String path) {
        if (node != null && !(node instanceof YamlNode.Scalar)) {
            errors.add(node.place().error(path, "expected text, not " + node.shown() + "; quote text that holds `: `"));
        }
        return node instanceof YamlNode.Scalar scalar && !node.isNull()
                ? scalar.text().strip()
                : "";
    }

    private YamlNode merge(YamlNode earlier, YamlNode later, String path) {
        if (earlier instanceof YamlNode.Mapping first && later instanceof YamlNode.Mapping second) {
            Map<String, YamlNode> merged = new LinkedHashMap<>(first.entries());
            second.entries().forEach((key, value) -> merged.merge(key, value, (a, b) -> merge(a, b, path + "." + key)));
            return new YamlNode.Mapping(merged, second.place());
        }
        errors.add(later.place()
                .error(path, "line " + earlier.place().line() + " gives this value too; keep it in one section"));
        return earlier;
    }

    /** Checks the values, and gives them back with each file's id in place of its path. */
    private YamlNode check(YamlNode system) {
        IdentityHashMap<YamlNode, String> ids = new IdentityHashMap<>();
        Resolver resolver = new Resolver(
                declarations,
                file -> ids.computeIfAbsent(file, named -> file.end() < 0 ? file.text() : files.apply(file.text())));
        Findings findings = resolver.resolve(systemShape, system, "system").findings();
        // A profile may leave a required key to the experiment.
        findings.errors().stream()
                .filter(error -> isWritten(system, error.path()))
                .forEach(errors::add);
        findings.unused().forEach(key -> errors.add(key.error()));
        return ids.isEmpty() ? system : withIds(system, ids);
    }

    private static boolean isWritten(YamlNode system, String path) {
        YamlNode node = system;
        List<String> keys = KeyPaths.split(path);
        for (int i = 1; i < keys.size() && node != null; i++) {
            if (node.child(String.join(".", keys.subList(i, keys.size()))) != null) {
                return true;
            }
            node = node.child(keys.get(i));
        }
        return false;
    }

    /**
     * Replaces files' paths by ids. An id gets no offsets in the text, which tells a profile that builds on this one
     * not to resolve it again.
     */
    private static YamlNode withIds(YamlNode node, IdentityHashMap<YamlNode, String> ids) {
        if (node instanceof YamlNode.Mapping mapping) {
            Map<String, YamlNode> entries = new LinkedHashMap<>();
            mapping.entries().forEach((key, value) -> entries.put(key, withIds(value, ids)));
            return new YamlNode.Mapping(entries, node.place());
        }
        String id = ids.get(node);
        return id == null ? node : new YamlNode.Scalar(id, true, node.place(), -1, -1);
    }
}

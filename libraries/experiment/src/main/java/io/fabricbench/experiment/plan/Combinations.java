package io.fabricbench.experiment.plan;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.input.InputError;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.experiment.document.Place;
import io.fabricbench.experiment.document.YamlNode;
import io.fabricbench.experiment.plan.Combination.LibrarySource;
import io.fabricbench.experiment.profile.Profile;
import io.fabricbench.experiment.profile.Profiles;
import io.fabricbench.experiment.resolve.Overlay;
import io.fabricbench.experiment.resolve.Resolved;
import io.fabricbench.experiment.resolve.Resolver;
import io.fabricbench.experiment.resolve.Shapes;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Resolves any combination of a grid on demand, so that a sweep is never held in memory. */
final class Combinations {
    private static final Assignment GENERIC =
            new Assignment(Combination.LIBRARY, new YamlNode.Scalar("generic", true, Place.DEFAULT, -1, -1));

    private final YamlNode.Mapping body;
    private final Grid grid;
    private final Shape.Group shape;
    private final Resolver resolver;
    private final Profiles profiles;
    private final IntSet fallenBack = new IntOpenHashSet();
    private @Nullable YamlNode lastWritten;
    private @Nullable YamlNode lastLaid;
    private @Nullable Profile lastHosts;

    Combinations(YamlNode.Mapping body, Grid grid, Shape.Group shape, Resolver resolver, Profiles profiles) {
        this.body = body;
        this.grid = grid;
        this.shape = shape;
        this.resolver = resolver;
        this.profiles = profiles;
    }

    synchronized Combination get(int number) {
        return resolve(number, fallenBack.contains(number));
    }

    /**
     * Gives a combination the {@code generic} library from now on, if the user named no library and the result is
     * acceptable. Profiles once had no library, so this keeps the experiments of that time within the limits.
     *
     * @return whether it did
     */
    synchronized boolean fallBack(int number, Predicate<Combination> isAcceptable) {
        return get(number).librarySource() == LibrarySource.BUILT_IN
                && isAcceptable.test(resolve(number, true))
                && fallenBack.add(number);
    }

    @SuppressWarnings("ReferenceEquality")
    private Combination resolve(int number, boolean fallsBack) {
        List<InputError> errors = new ArrayList<>();
        YamlNode.Mapping run = body;
        for (Assignment assignment : grid.assignments(number)) {
            try {
                run = assignment.applyTo(run);
            } catch (BadInput e) {
                errors.add(assignment.value().place().error(assignment.path(), String.valueOf(e.getMessage())));
            }
        }
        YamlNode system = run.child("system");
        Profile hosts = null;
        if (system == null) {
            run = run.with("system", new YamlNode.Mapping(Map.of(), run.place()));
        } else if (system instanceof YamlNode.Mapping written) {
            run = run.with("system", overProfiles(written, errors));
            hosts = written == lastWritten ? lastHosts : null;
        }
        Resolved resolved = resolver.resolve(fallsBack ? GENERIC.applyTo(run) : run);
        boolean isNamed = (hosts != null && hosts.namesLibrary()) || namesLibrary(resolved);
        return new Combination(
                grid.caseOf(number).name(),
                resolved,
                errors,
                // Another profile's network counts as changes to the fitted values, as any override does.
                hosts == null ? null : hosts.fit(),
                fallsBack ? LibrarySource.FALLBACK : isNamed ? LibrarySource.USER : LibrarySource.BUILT_IN);
    }

    private static boolean namesLibrary(Resolved run) {
        Resolved library = run.at(GENERIC.keys());
        return library != null && library.place().origin().isExperiment();
    }

    /** The written values laid over those of the profiles, or alone if a profile cannot be used. */
    @SuppressWarnings("ReferenceEquality")
    private YamlNode overProfiles(YamlNode.Mapping system, List<InputError> errors) {
        if (lastLaid != null && lastWritten == system) {
            return lastLaid;
        }
        Profile hosts = find(system, FileFormat.PROFILE, errors);
        Profile network = find(system, FileFormat.NETWORK, errors);
        if (hosts == null) {
            return system;
        }
        Shape<?> systemShape = Objects.requireNonNull(Shapes.find(shape.parameters(), "system"))
                .shape();
        YamlNode laid = Overlay.of(
                systemShape,
                network == null ? hosts.system() : hosts.on(network),
                spelled(spelled(system, FileFormat.PROFILE, hosts), FileFormat.NETWORK, network));
        if (errors.isEmpty()) {
            lastLaid = laid;
            lastWritten = system;
            lastHosts = hosts;
        }
        return laid;
    }

    private @Nullable Profile find(YamlNode system, Parameter<String> key, List<InputError> errors) {
        if (!(system.child(key.key()) instanceof YamlNode.Scalar name) || name.isNull()) {
            return null;
        }
        try {
            return profiles.find(name.text());
        } catch (BadInput e) {
            errors.add(name.place().error("system." + key.key(), String.valueOf(e.getMessage())));
            return null;
        }
    }

    /** Writes a profile's name as the profile itself spells it. */
    private static YamlNode.Mapping spelled(YamlNode.Mapping system, Parameter<String> key, @Nullable Profile profile) {
        return profile != null && system.child(key.key()) instanceof YamlNode.Scalar name
                ? system.with(
                        key.key(), new YamlNode.Scalar(profile.name(), true, name.place(), name.start(), name.end()))
                : system;
    }
}

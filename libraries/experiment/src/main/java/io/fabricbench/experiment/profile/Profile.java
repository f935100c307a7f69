package io.fabricbench.experiment.profile;

import io.fabricbench.experiment.document.Place;
import io.fabricbench.experiment.document.YamlNode;
import io.fabricbench.experiment.range.ProfileFit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A profile, merged with the profiles that it is based on.
 *
 * @param system its values, shaped like an experiment's {@code system}, with files as ids
 * @param fit its own, or that of the base that it only changes; null if it was never fitted
 * @param namesLibrary whether a user's profile, this one or a base, names the MPI library
 */
public record Profile(
        String name,
        String description,
        List<String> sources,
        boolean builtIn,
        YamlNode system,
        @Nullable ProfileFit fit,
        boolean namesLibrary) {
    private static final List<String> NETWORK_SECTIONS = List.of("adapter", "transport", "fabric", "prices", "power");

    /** The keys of those sections that describe a host, by section. */
    private static final Map<String, List<String>> OF_THE_HOST =
            Map.of("adapter", List.of("rails", "shared_bus"), "fabric", List.of("rail_layout"));

    /** The values of this profile's hosts on another profile's network. */
    public YamlNode on(Profile network) {
        YamlNode.Mapping mixed = mapping(system);
        for (String section : NETWORK_SECTIONS) {
            YamlNode.Mapping values = mapping(network.system.child(section));
            for (String key : OF_THE_HOST.getOrDefault(section, List.of())) {
                values = values.with(key, mapping(system.child(section)).child(key));
            }
            mixed = mixed.with(section, values.entries().isEmpty() ? null : values);
        }
        return mixed;
    }

    private static YamlNode.Mapping mapping(@Nullable YamlNode node) {
        return node instanceof YamlNode.Mapping given ? given : new YamlNode.Mapping(Map.of(), Place.DEFAULT);
    }
}

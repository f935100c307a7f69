package io.fabricbench.experiment.profile;

import io.fabricbench.experiment.document.Names;
import java.util.Optional;

/** The profiles that users have saved, beside the built-in ones. */
@FunctionalInterface
public interface ProfileStore {
    ProfileStore NONE = name -> Optional.empty();

    /** The text of a profile. The name is as the user wrote it: compare by {@link Names#folded}. */
    Optional<String> text(String name);
}

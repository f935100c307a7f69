package io.fabricbench.results.profile;

import java.util.List;
import java.util.Optional;
import org.springframework.data.repository.Repository;

/** Reads saved profiles, without their texts. */
interface StoredProfiles extends Repository<StoredProfile, String> {
    Optional<StoredProfile> findById(String foldedName);

    List<StoredProfile> findAllByOrderByFoldedName();
}

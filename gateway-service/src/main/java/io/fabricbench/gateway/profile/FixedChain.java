package io.fabricbench.gateway.profile;

import io.fabricbench.experiment.profile.ProfileStore;
import java.util.List;
import java.util.Optional;

/**
 * A saved profile's text, then the texts of the saved profiles under it as they were when it was saved. Each profile
 * has one base at most, so the next saved name that is asked for is always the head of the list.
 */
record FixedChain(List<String> texts) implements ProfileStore {
    @Override
    public Optional<String> text(String name) {
        return texts.stream().findFirst();
    }

    @Override
    public ProfileStore under(String name) {
        return new FixedChain(texts.subList(1, texts.size()));
    }
}

package io.fabricbench.analysis.curve;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.experiment.file.FileIds;
import io.fabricbench.experiment.file.FileResolver;
import io.fabricbench.experiment.file.FileStore;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The files that a worker may read: those in its store, by their ids. */
record StoredFiles(FileStore store) implements FileResolver {
    @Override
    public String resolve(String reference, @Nullable String namedIn) {
        if (!FileIds.isId(reference)) {
            throw new BadInput("a worker opens no path, such as " + reference);
        }
        return reference;
    }

    @Override
    public InputStream open(String id) throws IOException {
        return store.open(id);
    }
}

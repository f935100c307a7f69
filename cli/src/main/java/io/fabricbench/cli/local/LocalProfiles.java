package io.fabricbench.cli.local;

import io.fabricbench.experiment.document.DocumentLimits;
import io.fabricbench.experiment.document.Names;
import io.fabricbench.experiment.file.LocalFiles;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.profile.BuiltInProfiles;
import io.fabricbench.experiment.profile.Profile;
import io.fabricbench.experiment.profile.ProfileStore;
import io.fabricbench.experiment.profile.Profiles;
import io.fabricbench.experiment.report.ProfileListing;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The built-in profiles and profile files, as JSON like a server's. */
public final class LocalProfiles {
    private LocalProfiles() {}

    /** Whether only a server could have a profile of this name. */
    public static boolean lack(String name) {
        return !Profiles.namesFile(name) && Names.find(name, BuiltInProfiles.names()) == null;
    }

    public static Map<String, Object> all() {
        return Map.of("items", ProfileListing.all(Model.EMULATOR));
    }

    public static Map<String, Object> one(String name) {
        Profile profile = new Profiles(
                        Model.EMULATOR, DocumentLimits.DEFAULT, new LocalFiles(Path.of("")), ProfileStore.NONE)
                .find(name);
        Map<String, Object> json = new LinkedHashMap<>(ProfileListing.of(profile, Model.EMULATOR));
        json.put(
                "text",
                profile.builtIn()
                        ? BuiltInProfiles.text(profile.name())
                        : LocalFiles.read(Path.of(name), DocumentLimits.DEFAULT.maxCharacters()));
        return json;
    }
}

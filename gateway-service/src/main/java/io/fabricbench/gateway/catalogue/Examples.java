package io.fabricbench.gateway.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabricbench.experiment.file.FileResolver;
import io.fabricbench.experiment.file.UploadedFiles;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.plan.Plan;
import io.fabricbench.experiment.plan.PlanLimits;
import io.fabricbench.experiment.plan.Planner;
import io.fabricbench.experiment.profile.ProfileStore;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** The experiment files of the repository's {@code examples} folder, which the build packs into this jar. */
@Component
public final class Examples {
    private static final FileResolver NO_FILES =
            new UploadedFiles(id -> OptionalLong.empty(), id -> InputStream.nullInputStream(), 0);

    private static final String FOLDER = "/fabricbench/examples/";

    public record Example(
            @Schema(description = "Its path under `examples/`, without the extension.")
            String id,

            String name,
            @Nullable String description,
            List<String> tags,

            @Schema(description = "The experiment file, ready to submit.")
            String text) {}

    private final SingletonSupplier<List<Example>> examples = SingletonSupplier.of(Examples::read);

    /** In the order of their ids. */
    public List<Example> all() {
        return examples.obtain();
    }

    private static List<Example> read() {
        Planner planner = new Planner(Model.EMULATOR, PlanLimits.DEFAULT, NO_FILES, ProfileStore.NONE);
        List<Example> examples = new ArrayList<>();
        try {
            for (Resource file :
                    new PathMatchingResourcePatternResolver().getResources("classpath*:" + FOLDER + "**/*.yaml")) {
                String address = file.getURI().getSchemeSpecificPart();
                String id = address.substring(address.lastIndexOf(FOLDER) + FOLDER.length(), address.lastIndexOf('.'));
                String text = file.getContentAsString(UTF_8);
                Plan plan = planner.plan(text, List.of());
                examples.add(new Example(id, plan.name(), plan.description(), plan.tags(), text));
            }
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
        return examples.stream().sorted(Comparator.comparing(Example::id)).toList();
    }
}

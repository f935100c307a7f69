package io.fabricbench.gateway.submission;

import io.fabricbench.experiment.document.BadDocument;
import io.fabricbench.experiment.document.Mistake;
import io.fabricbench.experiment.file.UploadedFiles;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.plan.Plan;
import io.fabricbench.experiment.plan.PlanLimits;
import io.fabricbench.experiment.plan.Planner;
import io.fabricbench.experiment.profile.ProfileStore;
import io.fabricbench.gateway.file.StoredFiles;
import io.fabricbench.gateway.limit.LimitSettings;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/** Validates an experiment by arithmetic. It opens uploaded files only, and of those only the small ones. */
@Component
final class Planning {
    private static final long LARGEST_FILE_READ = 8L << 20;
    private static final int LONGEST_DESCRIPTION = 20_000;

    /** A parsed document takes many times the memory of its text, so only a few are parsed at once. */
    private final Semaphore turns =
            new Semaphore(Math.max(4, Runtime.getRuntime().availableProcessors()), true);

    private final StoredFiles files;
    private final PlanLimits limits;

    Planning(StoredFiles files, LimitSettings limits) {
        this.files = files;
        this.limits = limits.plan();
    }

    Plan plan(String text) {
        AtomicLong allowance = new AtomicLong(4 * LARGEST_FILE_READ);
        UploadedFiles uploaded = new UploadedFiles(id -> sizeWithin(allowance, id), files::open, LARGEST_FILE_READ);
        turns.acquireUninterruptibly();
        try {
            return listable(new Planner(Model.EMULATOR, limits, uploaded, ProfileStore.NONE).plan(text, List.of()));
        } finally {
            turns.release();
        }
    }

    /** The description goes into every user's lists, and into every progress event. */
    private static Plan listable(Plan plan) {
        if (Objects.toString(plan.description(), "").length() > LONGEST_DESCRIPTION) {
            throw new BadDocument(new Mistake(
                    "description",
                    null,
                    "a server takes at most " + LONGEST_DESCRIPTION + " characters; put the rest in comments"));
        }
        return plan;
    }

    /** Once a request has used its allowance, its other files count as large, and are left to the worker. */
    private OptionalLong sizeWithin(AtomicLong allowance, String id) {
        OptionalLong size = files.size(id);
        boolean small = size.isPresent() && size.getAsLong() <= LARGEST_FILE_READ;
        return small && allowance.addAndGet(-size.getAsLong()) < 0 ? OptionalLong.of(Long.MAX_VALUE) : size;
    }
}

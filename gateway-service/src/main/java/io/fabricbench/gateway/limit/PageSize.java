package io.fabricbench.gateway.limit;

import io.fabricbench.gateway.problem.Refusal;

/** The {@code limit} parameter of a paged route. */
public final class PageSize {
    private static final int LARGEST = 1_000;

    private PageSize() {}

    /** A larger page than we give is no error, as {@code next} leads to the rest. */
    public static int of(int limit) {
        if (limit < 1) {
            throw Refusal.ofParameter("limit", "must be 1 or more");
        }
        return Math.min(limit, LARGEST);
    }
}

package io.fabricbench.results.aggregate;

import io.fabricbench.protocol.v1.Filter;
import io.fabricbench.results.sweep.Dimension;
import io.fabricbench.results.sweep.Level;
import io.fabricbench.results.sweep.Spelling;
import io.fabricbench.results.sweep.Sweep;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** A user's filters, with their values turned into level ids. One on a key that does not vary is ignored. */
final class Filters {
    private final Map<String, List<String>> ids = new LinkedHashMap<>();
    private int[] rows;

    Filters(Sweep sweep, List<Filter> given) {
        rows = sweep.rows();
        for (Filter filter : given) {
            Dimension dimension = sweep.dimension(filter.getKey());
            if (dimension != null && dimension.levels().size() > 1) {
                List<String> texts = filter.getValuesList();
                List<String> found = dimension.levels().stream()
                        .filter(Spelling.among(dimension, texts))
                        .map(Level::id)
                        .toList();
                // Values that match nothing stay in sight, as the reason why nothing is left.
                hold(dimension, found.isEmpty() ? texts : found);
            }
        }
    }

    /** Keeps the rows with one of these levels, or all if there are none. */
    void hold(Dimension dimension, List<String> levels) {
        ids.put(dimension.key(), levels);
        if (!levels.isEmpty()) {
            Set<String> wanted = Set.copyOf(levels);
            rows = dimension.keep(rows, level -> wanted.contains(level.id()));
        }
    }

    void keep(IntPredicate wanted) {
        rows = Sweep.keep(rows, wanted);
    }

    Map<String, List<String>> ids() {
        return ids;
    }

    int[] rows() {
        return rows;
    }
}

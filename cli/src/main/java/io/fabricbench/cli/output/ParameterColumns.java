package io.fabricbench.cli.output;

import io.fabricbench.emulator.input.Ellipsis;
import io.fabricbench.experiment.report.ParameterNames;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns that say which run a row is: its number, its case, and its parameters with their units. */
public final class ParameterColumns {
    private static final int WIDEST = 100;

    private final ParameterNames names;
    private final Map<String, String> headings = new LinkedHashMap<>();

    public ParameterColumns(Collection<String> paths) {
        names = new ParameterNames(paths);
        paths.forEach(path -> headings.put(path, names.heading(path)));
    }

    /** A row that begins with these columns, for the caller to go on with. */
    public Map<String, String> row(String index, @Nullable String caseName, Map<String, Object> parameters) {
        Map<String, String> row = new LinkedHashMap<>();
        row.put("run", index);
        row.put("case", Cells.value(caseName));
        headings.forEach((path, heading) -> {
            String text = names.text(path, parameters.get(path));
            row.put(heading, Ellipsis.inMiddle(text, WIDEST, WIDEST - 3, 0));
        });
        return row;
    }
}

package io.fabricbench.cli.local;

import io.fabricbench.cli.Fabricbench;
import io.fabricbench.cli.output.Cells;
import io.fabricbench.cli.output.Table;
import io.fabricbench.experiment.document.DocumentLimits;
import io.fabricbench.experiment.file.LocalFiles;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.profile.Profile;
import io.fabricbench.experiment.profile.ProfileStore;
import io.fabricbench.experiment.profile.Profiles;
import io.fabricbench.experiment.report.ProfileListing;
import io.fabricbench.experiment.report.Value;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Lists the built-in profiles, or shows one. */
@Command(name = "profiles", description = "Lists the built-in profiles, or shows every value of one with its origin.")
public final class ProfilesCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "A built-in profile, or a profile file.")
    private @Nullable String name;

    @Option(names = "--json", description = "Prints JSON.")
    private boolean json;

    @Option(names = "--explain", description = "Adds what each value means.")
    private boolean explain;

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        Profile profile = name == null
                ? null
                : new Profiles(Model.EMULATOR, DocumentLimits.DEFAULT, new LocalFiles(Path.of("")), ProfileStore.NONE)
                        .find(name);
        if (json) {
            Json.write(
                    profile == null
                            ? Map.of("items", ProfileListing.all(Model.EMULATOR))
                            : ProfileListing.of(profile, Model.EMULATOR),
                    out,
                    true);
            out.println();
        } else if (profile == null) {
            Table table = new Table();
            for (Map<String, Object> each : ProfileListing.all(Model.EMULATOR)) {
                Map<String, String> row = new LinkedHashMap<>();
                row.put("name", Cells.value(each.get("name")));
                row.put("description", Cells.value(each.get("description")).split("(?<=\\.) ", 2)[0]);
                table.add(row);
            }
            table.print(out);
        } else {
            out.println(profile.name() + ": " + Cells.text(profile.description()));
            profile.sources().forEach(source -> out.println("Source: " + Cells.text(source)));
            out.println();
            print(ProfileListing.values(profile, Model.EMULATOR), explain, out);
        }
        return Fabricbench.DONE;
    }

    static void print(List<Value> values, boolean explain, PrintWriter out) {
        Table table = new Table();
        for (Value value : values) {
            Map<String, String> row = new LinkedHashMap<>();
            row.put("path", value.path());
            row.put("value", Cells.text(value.text()));
            row.put("origin", value.origin());
            row.put("meaning", explain ? value.meaning() : "");
            table.add(row);
        }
        table.print(out);
    }
}

package io.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.experiment.json.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** A command that ran in this JVM, and showed no stack trace. */
public record Call(int code, String out, String err) {
    public static Call of(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Fabricbench.execute(new PrintWriter(out), new PrintWriter(err), arguments);
        assertThat(err.toString()).doesNotContain("\tat ", "Exception");
        return new Call(code, out.toString(), err.toString());
    }

    public Map<String, Object> json() {
        return Json.mapping(Json.read(out));
    }
}

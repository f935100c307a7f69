package io.fabricbench.cli;

import java.io.PrintWriter;
import java.io.StringWriter;

/** A command that ran in this JVM. */
record Call(int code, String out, String err) {
    static Call of(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Fabricbench.execute(new PrintWriter(out), new PrintWriter(err), arguments);
        return new Call(code, out.toString(), err.toString());
    }
}

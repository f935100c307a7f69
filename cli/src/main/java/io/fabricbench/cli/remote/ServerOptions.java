package io.fabricbench.cli.remote;

import io.fabricbench.emulator.input.BadInput;
import java.io.PrintWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Which server to call, and as whom. */
class ServerOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--server",
            paramLabel = "URL",
            description = "The server (default: FABRICBENCH_SERVER, or http://127.0.0.1:8080).")
    private @Nullable String server;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "The bearer token (default: FABRICBENCH_TOKEN, which other users cannot see).")
    private @Nullable String token;

    Api connect() {
        String secret = setting(token, "FABRICBENCH_TOKEN").orElse("");
        if (!secret.matches("[ -~]*")) {
            throw new BadInput("the token has characters that no token has");
        }
        return new Api(
                address(setting(server, "FABRICBENCH_SERVER").orElse("http://127.0.0.1:8080")),
                secret,
                spec.commandLine().getErr());
    }

    /** Whether the command line itself names a server. */
    boolean isGiven() {
        return server != null;
    }

    boolean hasDefault() {
        return setting(null, "FABRICBENCH_SERVER").isPresent();
    }

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    PrintWriter err() {
        return spec.commandLine().getErr();
    }

    private static Optional<String> setting(@Nullable String given, String variable) {
        return Optional.ofNullable(given == null ? System.getenv(variable) : given)
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }

    /** Takes an address as people paste it: without a scheme, or with the API's prefix. */
    private static String address(String given) {
        String address = (given.contains("://") ? given : "http://" + given).replaceFirst("(/api/v1)?/*$", "");
        BadInput bad = new BadInput("the server must be a URL such as http://127.0.0.1:8080, not '" + given + "'");
        try {
            URI uri = new URI(address);
            if (uri.getHost() == null || !uri.getScheme().matches("https?") || uri.getPort() > 65_535) {
                throw bad;
            }
            return address;
        } catch (URISyntaxException malformed) {
            throw bad;
        }
    }
}

package io.fabricbench.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.gateway.problem.Problem;
import io.swagger.v3.core.converter.ModelConverters;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openapitools.openapidiff.core.OpenApiCompare;
import org.openapitools.openapidiff.core.model.ChangedOpenApi;
import org.openapitools.openapidiff.core.output.ConsoleRender;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class OpenApiTest extends OpenGateway {
    private static final Path CURRENT = Path.of("openapi.json");
    private static final Path RELEASED = Path.of("src/test/resources/released-openapi.json");

    @Test
    void theCommittedDocumentDescribesTheControllers() throws IOException {
        ObjectNode derived = (ObjectNode) GATEWAY.fetch("/api/derived").json();
        ModelConverters.getInstance(true)
                .readAll(Problem.class)
                .forEach((name, schema) -> derived.withObject("/components/schemas")
                        .set(name, JsonMapper.shared().readTree(io.swagger.v3.core.util.Json31.pretty(schema))));
        String generated = OpenApiDocument.complete(derived);
        if (Boolean.getBoolean("openapi.write")) {
            Files.writeString(CURRENT, generated);
        }
        assertThat(Files.readString(CURRENT))
                .as("To regenerate openapi.json, run this test with -Dopenapi.write")
                .isEqualTo(generated);
    }

    @Test
    void clientsOfTheReleasedDocumentKeepWorking() throws IOException {
        assertThat(breaks(Files.readString(RELEASED), Files.readString(CURRENT)))
                .isEmpty();
    }

    @Test
    void breakingChangesAreNoticed() throws IOException {
        String released = Files.readString(RELEASED);
        Map<String, String> changes = Map.of(
                "\"/api/v1/workers\"", "\"/api/v1/labourers\"",
                "\"model_version\"", "\"model\"",
                "\"name\": \"cursor\"", "\"name\": \"after\"",
                "\"listExperiments\"", "\"findExperiments\"",
                "\"type\": \"integer\"", "\"type\": \"string\"",
                "\"type\": \"boolean\"", "\"type\": [\"boolean\", \"null\"]",
                "\"queued\", \"running\", \"succeeded\", \"failed\", \"cancelled\" ]", "\"queued\" ]");
        changes.forEach((from, to) -> assertThat(breaks(released, released.replace(from, to)))
                .as(from)
                .isNotEmpty());
    }

    @Test
    void additionsAreAllowed() throws IOException {
        ObjectNode grown = (ObjectNode) JsonMapper.shared().readTree(RELEASED);
        grown.withObject("/components/schemas/Run/properties")
                .putObject("elapsed_s")
                .put("type", "number");
        grown.withArray("/components/schemas/Run/required").add("elapsed_s");
        assertThat(breaks(Files.readString(RELEASED), grown.toString())).isEmpty();
    }

    private static List<String> breaks(String released, String current) {
        List<String> breaks = new ArrayList<>();
        ChangedOpenApi difference = OpenApiCompare.fromContents(released, current);
        if (difference.isIncompatible()) {
            ByteArrayOutputStream report = new ByteArrayOutputStream();
            new ConsoleRender().render(difference, new OutputStreamWriter(report, UTF_8));
            breaks.add(report.toString(UTF_8));
        }
        // openapi-diff passes over operation ids, and over the lists of types that OpenAPI 3.1 allows.
        JsonNode before = JsonMapper.shared().readTree(released);
        JsonNode after = JsonMapper.shared().readTree(current);
        before.findValues("operationId").stream()
                .filter(id -> !after.findValues("operationId").contains(id))
                .forEach(id -> breaks.add("the operation " + id + " is gone"));
        before.at("/components/schemas")
                .forEachEntry((name, schema) -> schema.path("properties").forEachEntry((field, was) -> {
                    JsonNode is = after.at("/components/schemas/" + name + "/properties/" + field);
                    if (is.isMissingNode() || !was.path("type").equals(is.path("type"))) {
                        breaks.add(name + "." + field + " is gone or has another type");
                    }
                }));
        if (!before.at("/components/schemas/State/enum").equals(after.at("/components/schemas/State/enum"))) {
            breaks.add("the states differ");
        }
        return breaks;
    }
}

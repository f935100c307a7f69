package io.fabricbench.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.nio.file.Path;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Holds a response against openapi.json. A field that the document does not declare counts as a fault. */
final class Contract {
    private static final JsonNode DOCUMENT = closed(JsonMapper.shared().readTree(Path.of("openapi.json")));
    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    private Contract() {}

    static void check(String method, String path, Reply reply) {
        JsonNode responses = route(path).path(method.toLowerCase(Locale.ROOT)).path("responses");
        if (reply.status() >= 400) {
            assertThat(reply.header("Content-Type")).startsWith("application/problem+json");
            assertThat(reply.json().get("status").asInt()).isEqualTo(reply.status());
            validate(JsonMapper.shared().createObjectNode().put("$ref", "#/components/schemas/Problem"), reply);
            return;
        }
        JsonNode declared = responses.path(String.valueOf(reply.status()));
        assertThat(declared.isObject())
                .as("%s %s declares %d", method, path, reply.status())
                .isTrue();
        if (!reply.body().isEmpty()) {
            String type = reply.header("Content-Type").replaceAll(";.*", "");
            assertThat(declared.path("content").propertyNames()).contains(type);
            if (type.equals("application/json")) {
                validate(declared.at("/content/application~1json/schema"), reply);
            }
        }
    }

    private static JsonNode route(String path) {
        JsonNode paths = DOCUMENT.get("paths");
        return paths.path(
                paths.has(path)
                        ? path
                        : paths.propertyNames().stream()
                                .filter(template -> path.matches(template.replaceAll("\\{\\w+}", "[^/]+")))
                                .findFirst()
                                .orElse(path));
    }

    private static void validate(JsonNode schema, Reply reply) {
        ObjectNode whole = (ObjectNode) schema.deepCopy();
        whole.putObject("$defs").setAll((ObjectNode) DOCUMENT.at("/components/schemas"));
        JsonNode standalone =
                JsonMapper.shared().readTree(whole.toString().replace("#/components/schemas/", "#/$defs/"));
        assertThat(REGISTRY.getSchema(standalone).validate(reply.json())).isEmpty();
    }

    private static JsonNode closed(JsonNode document) {
        for (JsonNode schema : document.at("/components/schemas")) {
            if (schema.has("properties")) {
                ((ObjectNode) schema).put("additionalProperties", false);
            }
        }
        return document;
    }
}

package io.fabricbench.gateway;

import static org.springframework.util.StringUtils.capitalize;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.fabricbench.emulator.input.InputError;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Completes what springdoc derives from the controllers. It knows neither the naming strategy nor that a null field is
 * still written, so the fields' names, and which are required and which nullable, are taken from the records here.
 */
final class OpenApiDocument {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final String SCHEMAS = "#/components/schemas/";

    /** By their tag, which is their plural. */
    private static final Map<String, String> ANALYSES =
            Map.of("calibrations", "calibration", "diagnoses", "diagnosis", "validations", "validation");

    private OpenApiDocument() {}

    static String complete(JsonNode derived) {
        ObjectNode document = (ObjectNode) JSON.readTree("""
                {"openapi": "3.1.0",
                 "info": {"title": "Fabricbench", "version": "v1",
                          "description": "Interconnect benchmarks as a service. Later releases only add to this API."},
                 "servers": [{"url": "/"}],
                 "security": [{"bearer": []}, {}],
                 "tags": [{"name": "experiments"}, {"name": "files"}, {"name": "measurements"},
                          {"name": "calibrations"}, {"name": "diagnoses"}, {"name": "validations"}, {"name": "catalogue"}, {"name": "tokens"},
                          {"name": "platform"}]}
                """);
        sortDeeply(derived.get("paths"));
        ObjectNode paths = document.putObject("paths").setAll((ObjectNode) derived.get("paths"));
        paths.forEach(path -> path.forEach(operation -> ((ObjectNode) operation.get("responses"))
                .putObject("default")
                .put("description", "A problem. 429 and 503 come with Retry-After.")
                .putObject("content")
                .putObject("application/problem+json")
                .putObject("schema")
                .put("$ref", SCHEMAS + "Problem")));
        paths.forEach(path -> path.forEach(operation -> nameTheAnalysis((ObjectNode) operation)));
        // A parameter may be left out, but cannot be null.
        paths.findValues("parameters")
                .forEach(parameters -> parameters.forEach(parameter -> {
                    if (parameter.at("/schema/type").isArray()) {
                        parameter.withObject("/schema").set("type", parameter.at("/schema/type/0"));
                    }
                }));
        ObjectNode components = document.putObject("components");
        ObjectNode schemas = components.putObject("schemas").setAll(sorted(derived.at("/components/schemas")));
        for (JavaClass type : new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .withImportOption(location -> !location.contains("/fabricbench/runtime/"))
                .importPackages("io.fabricbench")) {
            if (type.isRecord()
                    && isDocument(type.reflect())
                    && schemas.get(schemaName(type.reflect())) instanceof ObjectNode schema) {
                JsonNode derivedFields = schema.remove("properties");
                schema.put("type", "object");
                addFields(type.reflect(), derivedFields, schema.putObject("properties"), schema.putArray("required"));
            }
        }
        components
                .putObject("securitySchemes")
                .putObject("bearer")
                .put("type", "http")
                .put("scheme", "bearer")
                .put("description", "The admin token, an API token or an OIDC JWT, where the server asks for one.");
        Separators separators = Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER);
        DefaultPrettyPrinter printer =
                new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n"));
        return JSON.writer().with(printer).writeValueAsString(document) + "\n";
    }

    /** The kinds of analysis inherit their routes, for which springdoc gives ids such as {@code getAnalysis_1}. */
    private static void nameTheAnalysis(ObjectNode operation) {
        String plural = operation.at("/tags/0").asString();
        String singular = ANALYSES.get(plural);
        if (singular != null) {
            String id = operation.get("operationId").asString().replaceFirst("_\\d+$", "");
            operation.put(
                    "operationId",
                    id.replace("Analyses", capitalize(plural)).replace("Analysis", capitalize(singular)));
            String summary = operation.get("summary").asString();
            operation.put("summary", summary.replace("analyses", plural).replace("an analysis", "a " + singular));
        }
    }

    /** A library's record is part of the API if it, or the record around it, carries {@link Schema}. */
    private static boolean isDocument(Class<?> type) {
        return type.getPackageName().startsWith(GatewayApplication.class.getPackageName())
                || type == InputError.class
                || type.getNestHost().isAnnotationPresent(Schema.class);
    }

    private static void addFields(Class<?> type, JsonNode derived, ObjectNode fields, ArrayNode required) {
        for (RecordComponent component : type.getRecordComponents()) {
            var accessor = component.getAccessor();
            if (accessor.isAnnotationPresent(JsonUnwrapped.class)) {
                addFields(component.getType(), derived, fields, required);
                continue;
            }
            JsonProperty renamed = accessor.getAnnotation(JsonProperty.class);
            String given = renamed == null ? component.getName() : renamed.value();
            String name = given.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
            ObjectNode field = (ObjectNode) derived.get(given);
            if (field.has("$ref")) {
                field.remove("type");
            }
            Schema declared = accessor.getAnnotation(Schema.class);
            boolean optional = declared != null && declared.requiredMode() == Schema.RequiredMode.NOT_REQUIRED;
            if (!optional && !accessor.isAnnotationPresent(JsonInclude.class)) {
                required.add(name);
            }
            boolean demanded = declared != null && declared.requiredMode() == Schema.RequiredMode.REQUIRED;
            if (!demanded && component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                allowNull(field);
            }
            if (accessor.isAnnotationPresent(JsonRawValue.class)) {
                field.put("type", "array")
                        .putObject("items")
                        .put("type", "object")
                        .putObject("additionalProperties");
            }
            fields.set(name, field);
        }
    }

    private static void allowNull(ObjectNode field) {
        if (field.has("$ref")) {
            ArrayNode alternatives = field.putArray("oneOf");
            alternatives.addObject().set("$ref", field.remove("$ref"));
            alternatives.addObject().put("type", "null");
        } else {
            field.set("type", JSON.createArrayNode().add(field.required("type")).add("null"));
        }
    }

    private static String schemaName(Class<?> type) {
        Schema declared = type.getAnnotation(Schema.class);
        return declared == null || declared.name().isEmpty() ? type.getSimpleName() : declared.name();
    }

    /** The order in which springdoc writes an operation's keys differs between runs of the tests. */
    private static void sortDeeply(JsonNode node) {
        node.forEach(OpenApiDocument::sortDeeply);
        if (node instanceof ObjectNode object) {
            Map<String, JsonNode> entries = sorted(object);
            object.removeAll().setAll(entries);
        }
    }

    private static Map<String, JsonNode> sorted(JsonNode object) {
        Map<String, JsonNode> entries = new TreeMap<>();
        object.forEachEntry(entries::put);
        return entries;
    }
}

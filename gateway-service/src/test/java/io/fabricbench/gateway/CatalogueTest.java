package io.fabricbench.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CatalogueTest extends OpenGateway {
    @Test
    void everyProfileCanBeShown() {
        List<String> names = GATEWAY.get("/profiles").json().findValuesAsString("name");

        assertThat(names).contains("ideal", "ib-edr");
        names.forEach(name -> assertThat(GATEWAY.get("/profiles/" + name).json().get("values"))
                .isNotEmpty());
        Reply unknown = GATEWAY.get("/profiles/ib-edrr");
        assertThat(unknown.status()).isEqualTo(404);
        assertThat(unknown.text("/detail")).contains("ib-edr");
    }

    @Test
    void everyExampleOfTheRepositoryIsServedAndValid() throws IOException {
        JsonNode examples = GATEWAY.get("/examples").json().get("items");

        Path folder = Path.of("..", "examples");
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.walk(folder) : Stream.empty()) {
            assertThat(examples.findValuesAsString("id"))
                    .containsExactlyInAnyOrderElementsOf(
                            files.map(file -> folder.relativize(file).toString())
                                    .filter(name -> name.endsWith(".yaml"))
                                    .map(name -> name.replace(".yaml", ""))
                                    .toList());
        }
        for (JsonNode example : examples) {
            assertThat(GATEWAY.post(
                                    "/experiments/validate?limit=1",
                                    example.get("text").asString())
                            .text("/name"))
                    .isEqualTo(example.get("name").asString());
        }
    }

    @Test
    void theSchemasAndResultKeysAreServed() throws IOException {
        assertThat(GATEWAY.get("/result-metrics").json().findValuesAsString("key"))
                .contains("latency_us");
        assertThat(GATEWAY.get("/schema").json().get("properties").propertyNames())
                .contains("workload", "sweep");
        assertThat(GATEWAY.get("/openapi.json").body()).isEqualTo(Files.readString(Path.of("openapi.json")));
    }

    @Test
    void everyViewOfTheDashboardGetsItsPage() {
        Reply page = GATEWAY.fetch("/");

        assertThat(page.header("Content-Type")).startsWith("text/html");
        assertThat(page.header("Content-Security-Policy")).startsWith("default-src 'self'");
        assertThat(GATEWAY.fetch("/experiments/" + Messages.ID).body()).isEqualTo(page.body());
        assertThat(linked(page))
                .isNotEmpty()
                .allSatisfy(path -> assertThat(GATEWAY.fetch(path).status()).isEqualTo(200));
        assertThat(GATEWAY.fetch("/assets/gone.js").status()).isEqualTo(404);
    }

    @Test
    void theReferenceLoadsOnlyFromHere() {
        assertThat(linked(GATEWAY.fetch("/api/docs")))
                .hasSize(3)
                .allSatisfy(path -> assertThat(GATEWAY.fetch(path).status()).isEqualTo(200));
    }

    private static List<String> linked(Reply page) {
        List<String> paths = Pattern.compile("(?:src|href)=\"(?!data:)([^\"]+)\"")
                .matcher(page.body())
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(paths).allMatch(path -> path.matches("/\\w.*"));
        return paths;
    }
}

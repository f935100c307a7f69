package io.fabricbench.gateway;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

record Reply(int status, Map<String, List<String>> headers, String body) {
    JsonNode json() {
        return JsonMapper.shared().readTree(body);
    }

    String text(String pointer) {
        return json().at(pointer).asString();
    }

    String header(String name) {
        return String.join(", ", headers.getOrDefault(name, List.of()));
    }
}

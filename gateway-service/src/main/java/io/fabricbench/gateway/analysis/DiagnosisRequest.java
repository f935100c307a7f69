package io.fabricbench.gateway.analysis;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;

/** Declares, for the OpenAPI document, what {@link RequestReader} reads. */
record DiagnosisRequest(
        @Schema(
                description = "By default, made from the names of the measurements and the profile.",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        String name,

        @Schema(description = "The ids of 1 to 64 measurements.")
        List<String> measurements,

        @Schema(description = "A built-in or saved profile, or the id of an uploaded one.")
        String profile,

        @Schema(
                description = "Overrides by path, such as `system.adapter.rails`.",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        Map<String, Object> set,

        @Schema(
                description = "The id of a topology file, from `POST /files`, in which to look for a slow cable.",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        String topology,

        @Schema(
                description = "With `topology`: the two hosts that the benchmark ran between.",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        List<String> hosts) {}

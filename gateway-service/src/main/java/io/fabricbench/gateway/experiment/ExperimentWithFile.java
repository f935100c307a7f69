package io.fabricbench.gateway.experiment;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;

@Schema(name = "Experiment", description = "An experiment, how far it is, and its file.")
public record ExperimentWithFile(
        @JsonUnwrapped ExperimentSummary summary,

        @Schema(description = "The experiment file as submitted.")
        String file) {}

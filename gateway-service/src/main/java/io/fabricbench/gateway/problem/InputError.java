package io.fabricbench.gateway.problem;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "One fault of the input.")
public record InputError(
        @Schema(description = "The dotted path of the key to change; empty for the whole document.")
        String path,

        @Schema(description = "Its line, counted from 1.") @Nullable
        Integer line,

        String message) {}

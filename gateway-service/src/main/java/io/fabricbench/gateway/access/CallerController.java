package io.fabricbench.gateway.access;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "tokens")
final class CallerController {
    @GetMapping("/api/v1/me")
    @Operation(summary = "Who the gateway takes the caller for")
    Caller getCaller(@AuthenticationPrincipal Caller caller) {
        return caller;
    }
}

package io.fabricbench.gateway.experiment;

import com.fasterxml.jackson.annotation.JsonValue;
import io.fabricbench.gateway.problem.Refusal;
import io.fabricbench.protocol.v1.State;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(name = "State", enumAsRef = true, description = "Of an experiment, or of a run.")
public enum Progress {
    QUEUED(State.STATE_QUEUED),
    RUNNING(State.STATE_RUNNING),
    SUCCEEDED(State.STATE_SUCCEEDED),
    FAILED(State.STATE_FAILED),
    CANCELLED(State.STATE_CANCELLED);

    private final State message;

    Progress(State message) {
        this.message = message;
    }

    public static Progress of(State message) {
        return Stream.of(values())
                .filter(each -> each.message == message)
                .findAny()
                .orElseThrow();
    }

    /** Reads a list's {@code state} parameter. */
    public static State filter(@Nullable String word) {
        if (word == null || word.isEmpty()) {
            return State.STATE_UNSPECIFIED;
        }
        return Stream.of(values())
                .filter(each -> each.word().equalsIgnoreCase(word))
                .findAny()
                .orElseThrow(
                        () -> Refusal.ofParameter("state", "must be queued, running, succeeded, failed or cancelled"))
                .message;
    }

    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean ended() {
        return this != QUEUED && this != RUNNING;
    }
}

package io.fabricbench.gateway.event;

import io.fabricbench.gateway.experiment.ExperimentSummary;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/** One client's stream. It sends a snapshot when it differs from the last, and a comment now and then to stay open. */
final class EventStream {
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long RECONNECT_MILLISECONDS = 1_000;

    private final SseEmitter emitter = new SseEmitter(-1L);
    private volatile boolean open = true;
    private @Nullable ExperimentSummary last;
    private long sentAt = System.nanoTime();

    EventStream() {
        emitter.onCompletion(() -> open = false);
    }

    SseEmitter emitter() {
        return emitter;
    }

    boolean isOpen() {
        return open;
    }

    synchronized void show(ExperimentSummary now) {
        if (now.equals(last)) {
            keepAlive();
            return;
        }
        last = now;
        send(SseEmitter.event()
                .name("progress")
                .reconnectTime(RECONNECT_MILLISECONDS)
                .data(now, MediaType.APPLICATION_JSON));
        if (now.state().ended()) {
            end();
        }
    }

    synchronized void keepAlive() {
        if (System.nanoTime() - sentAt > QUIET_NANOS) {
            send(SseEmitter.event().comment("alive"));
        }
    }

    void end() {
        if (open) {
            open = false;
            emitter.complete();
        }
    }

    private void send(SseEmitter.SseEventBuilder event) {
        sentAt = System.nanoTime();
        try {
            emitter.send(event);
        } catch (IOException | IllegalStateException clientLeft) {
            open = false;
        }
    }
}

package io.fabricbench.cli.remote;

import java.time.Duration;

/** The server cannot answer now, and may later. */
final class Outage extends Exception {
    private static final long serialVersionUID = 1;

    private final Duration retryAfter;

    Outage(String message, Duration retryAfter) {
        super(message);
        this.retryAfter = retryAfter;
    }

    void waitOut() throws InterruptedException {
        Thread.sleep(retryAfter.toMillis());
    }
}

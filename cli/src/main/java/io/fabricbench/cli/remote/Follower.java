package io.fabricbench.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabricbench.cli.output.ProgressBar;
import io.fabricbench.experiment.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;

/** Waits for an experiment to end, showing its progress, through any outage. */
final class Follower {
    /** The server speaks every ten seconds at least, so a stream that is silent for this long is dead. */
    private static final Duration SILENCE = Duration.ofSeconds(40);

    private final Api api;
    private final PrintWriter err;
    private boolean interrupted;

    Follower(Api api, PrintWriter err) {
        this.api = api;
        this.err = err;
    }

    /** The experiment as it ended. */
    Document await(String id) throws InterruptedException {
        Timer watchdog = new Timer(true);
        try {
            while (true) {
                try (ProgressBar bar = ProgressBar.onStandardError()) {
                    return api.once(
                            api.request(Api.experiment(id) + "/events").timeout(SILENCE),
                            events -> read(events, bar, watchdog));
                } catch (Outage outage) {
                    if (!interrupted) {
                        err.println(outage.getMessage() + " Reconnecting; the experiment is safe if you stop waiting.");
                        err.flush();
                        interrupted = true;
                    }
                    outage.waitOut();
                }
            }
        } finally {
            watchdog.cancel();
        }
    }

    private Document read(InputStream events, ProgressBar bar, Timer watchdog) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(events, UTF_8));
        while (true) {
            TimerTask hangUp = closing(events);
            watchdog.schedule(hangUp, SILENCE.toMillis());
            String line = lines.readLine();
            hangUp.cancel();
            if (line == null) {
                throw new IOException("the stream ended before the experiment did");
            }
            if (line.startsWith("data:")) {
                interrupted = false;
                Document experiment = Document.of(Json.read(line.substring("data:".length())));
                bar.update(Summaries.fraction(experiment), Summaries.counts(experiment));
                if (!Set.of("queued", "running").contains(experiment.text("state"))) {
                    return experiment;
                }
            }
        }
    }

    private static TimerTask closing(InputStream events) {
        return new TimerTask() {
            @Override
            public void run() {
                try {
                    events.close();
                } catch (IOException alreadyBroken) {
                    // The reader sees that too, and reconnects.
                }
            }
        };
    }
}

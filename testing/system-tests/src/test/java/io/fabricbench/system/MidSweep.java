package io.fabricbench.system;

import tools.jackson.databind.JsonNode;

/** A sweep that a server has begun and is far from finishing, so that a fault lands in its middle. */
record MidSweep(Client client, Sweep sweep, String id) {
    /** A machine that gets through half a sweep before it is seen to begin is given a longer one. */
    static MidSweep on(Client client) {
        for (int runs = 80; ; runs *= 2) {
            Sweep sweep = Sweep.of(runs, "2MiB");
            String id = client.submit(sweep.text());
            JsonNode counts = Client.patiently()
                    .until(
                            () -> client.experiment(id).get("runs"),
                            seen -> seen.get("succeeded").asInt() > 0);
            if (counts.get("succeeded").asInt() < runs / 2) {
                return new MidSweep(client, sweep, id);
            }
            client.post("/experiments/" + id + "/cancel", "");
        }
    }

    int count(String state) {
        return client.count(id, state);
    }

    void assertRecordedOnceAndRightly() {
        sweep.assertRecordedOnceAndRightly(client, id);
    }
}

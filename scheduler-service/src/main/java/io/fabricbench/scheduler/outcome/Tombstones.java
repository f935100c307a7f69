package io.fabricbench.scheduler.outcome;

import io.fabricbench.runtime.chore.Chore;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Experiments that the results service must forget. Each is sent again until it is acknowledged. */
@Component
public class Tombstones implements Chore {
    private final JdbcClient sql;
    private final ResultsClient results;

    Tombstones(JdbcClient sql, ResultsClient results) {
        this.sql = sql;
        this.results = results;
    }

    public void add(UUID experiment, Duration delay) {
        sql.sql("insert into tombstones values (?, now() + ? * interval '1 ms')")
                .params(experiment, delay.toMillis())
                .update();
    }

    public void remove(UUID experiment) {
        sql.sql("delete from tombstones where experiment_id = ?")
                .param(experiment)
                .update();
    }

    @Override
    public Duration pause() {
        return Duration.ofSeconds(1);
    }

    @Override
    public void run() {
        List<UUID> due = sql.sql(
                        "select experiment_id from tombstones where due_at <= now() order by due_at limit 1000")
                .query((row, number) -> row.getObject(1, UUID.class))
                .list();
        for (UUID experiment : due) {
            boolean done;
            do {
                done = results.forget(experiment);
            } while (!done);
            remove(experiment);
        }
    }
}

package io.fabricbench.scheduler.queue;

import io.fabricbench.runtime.chore.Chore;
import io.fabricbench.runtime.database.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.postgresql.PGConnection;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Wakes the claims that wait in every replica when tasks are queued, through PostgreSQL's {@code NOTIFY}. It is only a
 * hint: a claim that hears nothing looks again within a second.
 */
@Component
public class WorkSignal implements Chore {
    private final Database database;
    private final JdbcClient sql;
    private long heard;

    WorkSignal(Database database, JdbcClient sql) {
        this.database = database;
        this.sql = sql;
    }

    /** Takes effect when the caller's transaction commits. */
    public void announce() {
        sql.sql("notify fabricbench_work").update();
    }

    /** How many signals there have been. Read it before looking for work, so that none is missed in between. */
    public synchronized long heard() {
        return heard;
    }

    /** Waits for a signal after {@code seen}, until a time of {@link System#nanoTime}. Says whether one came. */
    public synchronized boolean await(long seen, long deadlineNanos) {
        try {
            while (heard == seen && deadlineNanos - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return heard != seen;
    }

    @Override
    public Duration pause() {
        return Duration.ofMillis(500);
    }

    /** Listens until the connection breaks or the service stops. */
    @Override
    public void run() {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("listen fabricbench_work");
            wake();
            while (!Thread.currentThread().isInterrupted()) {
                if (connection.unwrap(PGConnection.class).getNotifications(250).length > 0) {
                    wake();
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException("the database is not available: " + e.getMessage(), e);
        }
    }

    private synchronized void wake() {
        heard++;
        notifyAll();
    }
}

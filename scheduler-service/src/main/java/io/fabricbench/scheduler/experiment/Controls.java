package io.fabricbench.scheduler.experiment;

import static java.util.Objects.requireNonNull;

import io.fabricbench.protocol.v1.Caller;
import io.fabricbench.protocol.v1.State;
import io.fabricbench.protocol.v1.TaskKind;
import io.fabricbench.runtime.grpc.Fields;
import io.fabricbench.runtime.grpc.Ownership;
import io.fabricbench.scheduler.outcome.Tombstones;
import io.fabricbench.scheduler.queue.Ledger;
import io.fabricbench.scheduler.queue.Names;
import io.fabricbench.scheduler.submission.Allowance;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** What an owner or an admin can do to an experiment. Each raises the attempt numbers of the tasks that it touches. */
@Component
class Controls {
    private static final Logger LOG = LoggerFactory.getLogger(Controls.class);

    private final JdbcClient sql;
    private final TransactionTemplate transactions;
    private final Catalogue catalogue;
    private final Ledger ledger;
    private final Allowance allowance;
    private final Tombstones tombstones;

    Controls(
            JdbcClient sql,
            TransactionTemplate transactions,
            Catalogue catalogue,
            Ledger ledger,
            Allowance allowance,
            Tombstones tombstones) {
        this.sql = sql;
        this.transactions = transactions;
        this.catalogue = catalogue;
        this.ledger = ledger;
        this.allowance = allowance;
        this.tombstones = tombstones;
    }

    void cancel(UUID id, TaskKind kind, Caller caller) {
        authorise(id, kind, caller, "cancel");
        int cancelled = locked(id, () -> {
            sql.sql("delete from leases where experiment_id = ?").param(id).update();
            return shift(id, State.STATE_QUEUED, State.STATE_CANCELLED)
                    + shift(id, State.STATE_RUNNING, State.STATE_CANCELLED);
        });
        log(id, caller, "Cancelled " + cancelled + " runs of");
    }

    void retry(UUID id, TaskKind kind, Caller caller) {
        String owner = authorise(id, kind, caller, "retry");
        int queued = requireNonNull(transactions.execute(status -> {
            allowance.lock(owner);
            return locked(id, () -> requeue(id, owner));
        }));
        log(id, caller, "Queued again " + queued + " runs of");
    }

    void delete(UUID id, TaskKind kind, Caller caller) {
        authorise(id, kind, caller, "delete");
        locked(id, () -> {
            tombstones.add(id, Duration.ZERO);
            return sql.sql("delete from experiments where id = ?").param(id).update();
        });
        log(id, caller, "Deleted");
    }

    private int requeue(UUID id, String owner) {
        int count = sql.sql("select failed + cancelled from experiments where id = ?")
                .param(id)
                .query(Integer.class)
                .single();
        if (count == 0) {
            return 0;
        }
        allowance.require(owner, count);
        return shift(id, State.STATE_FAILED, State.STATE_QUEUED) + shift(id, State.STATE_CANCELLED, State.STATE_QUEUED);
    }

    /** A task that has had to run alone still does, lest it take others down again. */
    private int shift(UUID id, State from, State to) {
        int count = sql.sql("""
                update tasks set state = ?, attempt = attempt + 1, lease_id = null, lost_workers = 0,
                    error = null, model_version = null
                where experiment_id = ? and state = ?
                """).params(Names.of(to), id, Names.of(from)).update();
        ledger.move(id, from, to, count);
        return count;
    }

    private int locked(UUID id, Supplier<Integer> change) {
        return ledger.locked(id, change).orElseThrow(() -> Fields.notFound("experiment", id));
    }

    private String authorise(UUID id, TaskKind kind, Caller caller, String action) {
        String owner = catalogue.get(id, kind).getOwner();
        Ownership.require(caller, owner, action + " this " + Names.noun(kind));
        return owner;
    }

    private static void log(UUID id, Caller caller, String deed) {
        LOG.atInfo()
                .addKeyValue("experiment_id", id)
                .addKeyValue("caller", caller.getOwner())
                .log("{} experiment {}", deed, id);
    }
}

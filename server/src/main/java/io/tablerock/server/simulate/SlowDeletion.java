package io.tablerock.server.simulate;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import io.tablerock.server.service.OperationHandler;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Keeps the name of a deleted table taken for a while, as Azure does while it removes the rows. */
final class SlowDeletion implements OperationHandler {
    private record Name(String account, TableName table) {}

    private final OperationHandler next;
    private final Duration duration;
    private final InstantSource clock;
    /** When each name comes free, earliest first. Guarded by this. */
    private final Map<Name, Instant> blocked = new LinkedHashMap<>();

    SlowDeletion(OperationHandler next, Duration duration, InstantSource clock) {
        this.next = next;
        this.duration = duration;
        this.clock = clock;
    }

    @Override
    public CompletableFuture<Outcome> execute(String account, Operation operation) {
        if (operation instanceof Operation.CreateTable create && isBlocked(new Name(account, create.table()))) {
            return completedFuture(Outcome.refused(ServiceError.TABLE_BEING_DELETED));
        }
        return next.execute(account, operation).thenApply(outcome -> {
            if (operation instanceof Operation.DeleteTable delete && outcome instanceof Outcome.Done) {
                block(new Name(account, delete.table()));
            }
            return outcome;
        });
    }

    private synchronized void block(Name name) {
        blocked.put(name, clock.instant().plus(duration));
    }

    private synchronized boolean isBlocked(Name name) {
        Instant now = clock.instant();
        for (Iterator<Instant> ends = blocked.values().iterator();
                ends.hasNext() && !ends.next().isAfter(now); ) {
            ends.remove();
        }
        return blocked.containsKey(name);
    }
}

package io.tablerock.server.simulate;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import io.tablerock.server.service.OperationHandler;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers 503 past Azure's scale targets, counting within each second of the clock. What is refused does not count. */
final class Throttling implements OperationHandler {
    private static final Outcome BUSY = Outcome.refused(ServiceError.SERVER_BUSY);

    private record Partition(String account, TableName table, String key) {}

    private final OperationHandler next;
    private final int partitionRate;
    private final int accountRate;
    private final InstantSource clock;

    /** The use of each account and {@link Partition} during {@link #second}. Both are guarded by this. */
    private final Map<Object, Long> used = new HashMap<>();

    private long second;

    Throttling(OperationHandler next, int partitionRate, int accountRate, InstantSource clock) {
        this.next = next;
        this.partitionRate = partitionRate;
        this.accountRate = accountRate;
        this.clock = clock;
    }

    @Override
    public CompletableFuture<Outcome> execute(String account, Operation operation) {
        if (!charge(Map.of(account, 1L), accountRate)) {
            return completedFuture(BUSY);
        }
        if (operation instanceof Operation.QueryEntities query) {
            // Which partitions a query touches is known only afterwards.
            return next.execute(account, operation)
                    .thenApply(outcome -> outcome instanceof Outcome.Entities found
                                    && !charge(
                                            account,
                                            query.table(),
                                            found.page().items().stream().map(Entity::key))
                            ? BUSY
                            : outcome);
        }
        boolean admitted = operation instanceof Operation.GetEntity get
                ? charge(account, get.table(), Stream.of(get.key()))
                : !(operation instanceof Operation.WriteEntities transaction)
                        || charge(
                                account,
                                transaction.table(),
                                transaction.writes().stream().map(EntityWrite::key));
        return admitted ? next.execute(account, operation) : completedFuture(BUSY);
    }

    private boolean charge(String account, TableName table, Stream<EntityKey> keys) {
        return charge(
                keys.collect(Collectors.groupingBy(
                        key -> new Partition(account, table, key.partitionKey()), Collectors.counting())),
                partitionRate);
    }

    /** The first charge of a second always passes, or a page larger than a low limit could never be read. */
    private synchronized boolean charge(Map<?, Long> costs, int rate) {
        long now = clock.instant().getEpochSecond();
        if (now != second) {
            second = now;
            used.clear();
        }
        for (Map.Entry<?, Long> cost : costs.entrySet()) {
            long soFar = used.getOrDefault(cost.getKey(), 0L);
            if (soFar > 0 && soFar + cost.getValue() > rate) {
                return false;
            }
        }
        costs.forEach((payer, cost) -> used.merge(payer, cost, Long::sum));
        return true;
    }
}

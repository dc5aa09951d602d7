package io.tablerock.server.fuzz;

import io.tablerock.engine.TableEngine;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.rocks.RocksStore;
import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import io.tablerock.server.account.Account;
import io.tablerock.server.service.EngineOperations;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/** An engine with a few rows in the table {@code things}, on which to run what the parsers let through. */
final class FuzzedEngine {
    static final TableName TABLE = TableName.of("things");
    static final TableEngine ENGINE =
            new TableEngine(RocksStore.inMemory(64 << 20), InstantSource.system(), PageLimits.DEFAULT);

    private static final EngineOperations OPERATIONS = new EngineOperations(ENGINE, InstantSource.system());

    static {
        run(new Operation.CreateTable(TABLE));
        run(new Operation.SetAccessPolicies(TABLE, List.of(new AccessPolicy("policy", 0L, Long.MAX_VALUE / 4, "r"))));
        for (String partition : List.of("", "a", "it's", "\u20ac")) {
            PropertyList properties = new PropertyList.Builder()
                    .add("a", Value.of(partition.length()))
                    .add("b", Value.of(partition))
                    .build();
            run(new Operation.WriteEntities(
                    TABLE,
                    Stream.of("", "a", "b")
                            .map(row -> EntityWrite.insert(new EntityKey(partition, row), properties))
                            .toList()));
        }
    }

    private FuzzedEngine() {}

    static Outcome run(Operation operation) {
        return await(OPERATIONS.execute(Account.DEVELOPMENT.name(), operation));
    }

    /** Throws a refusal as itself. */
    static <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof ServiceException refusal ? refusal : failure;
        }
    }
}

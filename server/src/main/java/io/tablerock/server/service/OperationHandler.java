package io.tablerock.server.service;

import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import java.util.concurrent.CompletableFuture;

/** Carries out operations that have been authorized. Safe from any thread; never blocks. */
@FunctionalInterface
public interface OperationHandler {
    /** Refusals that the data decides are outcomes. Others, such as overload, may be thrown or fail the future. */
    CompletableFuture<Outcome> execute(String account, Operation operation);
}

package io.tablerock.server.service;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.TableEngine;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.Table;
import io.tablerock.engine.table.WriteResult;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;

/** Each operation of the table service, in terms of the engine. */
public final class EngineOperations implements OperationHandler {
    private static final Outcome NOT_FOUND = Outcome.refused(ServiceError.RESOURCE_NOT_FOUND);
    private static final Outcome NO_TABLE = Outcome.refused(ServiceError.TABLE_NOT_FOUND);

    private final TableEngine engine;
    private final InstantSource clock;

    public EngineOperations(TableEngine engine, InstantSource clock) {
        this.engine = engine;
        this.clock = clock;
    }

    @Override
    public CompletableFuture<Outcome> execute(String account, Operation operation) {
        if (operation instanceof Operation.OnEntities onEntities) {
            return engine.catalogue()
                    .find(account, onEntities.table())
                    .thenCompose(
                            table -> table.isEmpty() ? completedFuture(NO_TABLE) : onEntities(table.get(), onEntities));
        }
        if (operation instanceof Operation.GetServiceProperties) {
            return engine.settings().get(account).thenApply(Outcome.Properties::new);
        }
        if (operation instanceof Operation.SetServiceProperties set) {
            return engine.settings().update(account, set.update()).thenApply(committed -> Outcome.DONE);
        }
        if (operation instanceof Operation.GetServiceStats) {
            // The secondary is the primary's own data, so it is never behind.
            return completedFuture(new Outcome.Stats(Ticks.of(clock.instant())));
        }
        return onTables(account, operation);
    }

    private CompletableFuture<Outcome> onEntities(Table table, Operation.OnEntities operation) {
        if (operation instanceof Operation.GetEntity get) {
            return engine.entities()
                    .get(table, get.key())
                    .thenApply(
                            found -> found.<Outcome>map(Outcome.OneEntity::new).orElse(NOT_FOUND));
        }
        if (operation instanceof Operation.QueryEntities query) {
            return engine.queries()
                    .entities(table, query.filter(), query.top(), query.start(), query.end())
                    .thenApply(page -> page.<Outcome>map(Outcome.Entities::new).orElse(NO_TABLE));
        }
        return engine.entities()
                .write(table, ((Operation.WriteEntities) operation).writes())
                .thenApply(result -> result instanceof WriteResult.Applied applied
                        ? new Outcome.Written(applied.timestamp())
                        : new Outcome.Refused(((WriteResult.Refused) result).failure()));
    }

    private CompletableFuture<Outcome> onTables(String account, Operation operation) {
        Catalogue catalogue = engine.catalogue();
        if (operation instanceof Operation.CreateTable create) {
            return catalogue
                    .create(account, create.table())
                    .thenApply(created -> created
                            ? new Outcome.OneTable(create.table())
                            : Outcome.refused(ServiceError.TABLE_ALREADY_EXISTS));
        }
        if (operation instanceof Operation.GetTable get) {
            return catalogue
                    .find(account, get.table())
                    .thenApply(found -> found.<Outcome>map(table -> new Outcome.OneTable(table.name()))
                            .orElse(NOT_FOUND));
        }
        if (operation instanceof Operation.DeleteTable delete) {
            return catalogue.delete(account, delete.table()).thenApply(deleted -> deleted ? Outcome.DONE : NOT_FOUND);
        }
        if (operation instanceof Operation.ListTables list) {
            return engine.queries()
                    .tables(account, list.filter(), list.top(), list.start())
                    .thenApply(Outcome.Tables::new);
        }
        if (operation instanceof Operation.GetAccessPolicies get) {
            return catalogue
                    .find(account, get.table())
                    .thenApply(found -> found.<Outcome>map(table ->
                                    new Outcome.AccessPolicies(table.record().policies()))
                            .orElse(NO_TABLE));
        }
        Operation.SetAccessPolicies set = (Operation.SetAccessPolicies) operation;
        return catalogue
                .update(account, set.table(), Purpose.ADD, record -> record.withPolicies(set.policies()))
                .thenApply(found -> found ? Outcome.DONE : NO_TABLE);
    }
}

package io.tablerock.server.admin;

import io.tablerock.engine.TableEngine;
import io.tablerock.engine.table.Commits;
import io.tablerock.engine.table.Table;
import io.tablerock.engine.table.WriteResult;
import io.tablerock.interchange.load.ImportTarget;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.Failure;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.ServiceException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Imports straight into a table of this server. */
record EngineTarget(TableEngine engine, Table table) implements ImportTarget {
    @Override
    public Result commit(List<EntityWrite> writes) {
        try {
            return Commits.await(engine.entities().write(table, writes)) instanceof WriteResult.Refused refused
                    ? resultOf(refused.failure())
                    : new Committed();
        } catch (ServiceException failed) {
            return resultOf(failed.failure());
        }
    }

    @Override
    public Set<EntityKey> keysBetween(EntityKey first, EntityKey last) {
        EntityKey end = new EntityKey(last.partitionKey(), last.rowKey() + ' '); // No key has a lower character.
        return Commits.await(engine.queries().entities(table, Filter.ALL, Limits.PAGE_ROWS_MAX, first, end)).stream()
                .flatMap(page -> page.items().stream())
                .map(Entity::key)
                .collect(Collectors.toSet());
    }

    private static Result resultOf(Failure failure) {
        return switch (failure.error()) {
            case ENTITY_ALREADY_EXISTS -> new Conflict(failure.index());
            case INTERNAL_ERROR -> new Unknown(failure.message());
            default -> new Refused(failure.index(), failure.message());
        };
    }
}

package io.tablerock.server.simulate;

import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.Page;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import io.tablerock.server.service.OperationHandler;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Cuts pages short, empties them, and ends them at partition boundaries. The first page of a query that has any rows
 * always lacks some, so a program that ignores continuations fails every time.
 *
 * <p>A cut depends only on the seed, the rows and where the page starts, so it repeats whatever else is going on. Every
 * continuation lies beyond the start of its page, so every query ends.
 */
final class RaggedPaging implements OperationHandler {
    private enum Cut {
        EMPTY,
        SHORT,
        PARTITION,
        NONE
    }

    private final OperationHandler next;
    private final long seed;

    RaggedPaging(OperationHandler next, long seed) {
        this.next = next;
        this.seed = seed;
    }

    @Override
    public CompletableFuture<Outcome> execute(String account, Operation operation) {
        return next.execute(account, operation).thenApply(outcome -> {
            if (operation instanceof Operation.QueryEntities query && outcome instanceof Outcome.Entities found) {
                return new Outcome.Entities(cutEntities(found.page(), query.start()));
            }
            if (operation instanceof Operation.ListTables list && outcome instanceof Outcome.Tables found) {
                List<TableName> tables = found.page().items();
                int kept = rowsToKeep(tables, list.start(), tables.size());
                return kept == tables.size()
                        ? outcome
                        : new Outcome.Tables(new Page<>(tables.subList(0, kept), tables.get(kept)));
            }
            return outcome;
        });
    }

    private Page<Entity, EntityKey> cutEntities(Page<Entity, EntityKey> page, @Nullable EntityKey start) {
        List<EntityKey> keys = page.items().stream().map(Entity::key).toList();
        int firstPartitionRows = (int) keys.stream()
                .takeWhile(key -> key.partitionKey().equals(keys.get(0).partitionKey()))
                .count();
        int kept = rowsToKeep(keys, start, firstPartitionRows);
        if (kept == keys.size()) {
            return page;
        }
        // Pointing just past the last row, rather than at the next, leaves room for an empty page in between.
        EntityKey resumeAt = kept == 0
                ? keys.get(0)
                : new EntityKey(
                        keys.get(kept - 1).partitionKey(), keys.get(kept - 1).rowKey() + " ");
        return new Page<>(page.items().subList(0, kept), resumeAt);
    }

    private <K> int rowsToKeep(List<K> keys, @Nullable K start, int firstPartitionRows) {
        if (keys.isEmpty()) {
            return 0;
        }
        SplittableRandom random = new SplittableRandom(31 * seed
                + String.valueOf(start).hashCode()
                + ((long) keys.get(0).toString().hashCode() << 32));
        int kept = switch (Cut.values()[random.nextInt(Cut.values().length)]) {
            case EMPTY -> keys.get(0).equals(start) ? 1 : 0;
            case SHORT -> 1 + random.nextInt(keys.size());
            case PARTITION -> firstPartitionRows;
            case NONE -> keys.size();
        };
        return start == null ? Math.min(kept, keys.size() - 1) : kept;
    }
}

package io.tablerock.engine.table;

import io.tablerock.engine.codec.IndexEntries;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Versioned;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One attempt at a transaction, as the mutations of one commit. It reads nothing first. Its conditions say what the
 * client asked for, and three things that the client did not:
 *
 * <ul>
 *   <li>the table's record is unchanged, so that no row lands in a deleted table or slips past a new index;
 *   <li>each row is older than the new Timestamp, so that Timestamps only rise;
 *   <li>if rows expire, nobody has seen one expire that this attempt takes for alive.
 * </ul>
 *
 * @param expiryTime the {@link ExpiryClock}'s time, or 0 if the table's rows do not expire
 * @param doubt 0 to be held to the expiry clock; or else, in its place, how many ticks the rows that it takes for alive
 *     must have left to live
 */
record Transaction(Table table, List<EntityWrite> writes, long timestamp, long expiryTime, long doubt) {
    /** The table's record first, then one for each write, then the expiry clock. */
    List<Mutation> mutations() {
        List<Mutation> mutations = new ArrayList<>(2 + writes.size());
        mutations.add(table.unchanged());
        for (int i = 0; i < writes.size(); i++) {
            mutations.add(mutation(i));
        }
        if (expiryTime > 0 && doubt == 0) {
            mutations.add(ExpiryClock.guard(expiryTime));
        }
        return mutations;
    }

    Purpose purpose() {
        for (EntityWrite write : writes) {
            if (write.action() != EntityWrite.Action.DELETE) {
                return Purpose.ADD;
            }
        }
        return Purpose.FREE;
    }

    /** Rows with this Timestamp or an earlier one count as absent. */
    long cutoff() {
        return table.record().expiry().cutoffAt(expiryTime);
    }

    /** Rows after this Timestamp count as alive. */
    long doubtfulThrough() {
        return table.record().expiry().cutoffAt(expiryTime + doubt);
    }

    private Mutation mutation(int index) {
        EntityWrite write = writes.get(index);
        byte[] key = StoreKeys.entity(table.id(), write.key());
        Condition condition = conditionOf(write);
        if (write.action() == EntityWrite.Action.MERGE) {
            return new Mutation.Derive(
                    key,
                    condition,
                    stored -> IndexEntries.withRow(table.record(), key, stored, rowOf(merge(index, stored))));
        }
        Optional<Versioned> row = switch (write.action()) {
            case DELETE -> Optional.empty();
            case INSERT -> rowOf(write.properties());
            default -> rowOf(write.properties().mergedOver(PropertyList.EMPTY));
        };
        if (!table.record().indexes().isEmpty()) {
            return new Mutation.Derive(
                    key, condition, stored -> IndexEntries.withRow(table.record(), key, stored, row));
        }
        return row.isEmpty()
                ? new Mutation.Delete(key, condition)
                : new Mutation.Put(key, condition, timestamp, row.get().value());
    }

    private Condition conditionOf(EntityWrite write) {
        IfMatch ifMatch = write.ifMatch();
        if (ifMatch != null) {
            return new Condition(
                    false,
                    Math.max(ifMatch.earliest(), doubtfulThrough() + 1),
                    Math.min(ifMatch.latest(), timestamp - 1));
        }
        if (doubt > 0 && write.action() == EntityWrite.Action.MERGE) {
            return new Condition(true, doubtfulThrough() + 1, timestamp - 1);
        }
        return new Condition(true, 0, write.action() == EntityWrite.Action.INSERT ? cutoff() : timestamp - 1);
    }

    private PropertyList merge(int index, Optional<Versioned> stored) {
        EntityWrite write = writes.get(index);
        PropertyList merged = write.properties()
                .mergedOver(stored.filter(row -> row.version() > cutoff())
                        .map(row -> new PropertyList(row.value()))
                        .orElse(PropertyList.EMPTY));
        try {
            merged.checkLimits(write.key());
        } catch (ServiceException overLimit) {
            throw overLimit.at(index);
        }
        return merged;
    }

    private Optional<Versioned> rowOf(PropertyList properties) {
        return Optional.of(new Versioned(timestamp, properties.bytes()));
    }
}

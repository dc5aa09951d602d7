package io.tablerock.cli.client;

import io.tablerock.cli.console.CommandException;
import io.tablerock.interchange.format.BadInputException;
import io.tablerock.interchange.load.ImportTarget;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.ServiceError;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Imports into a table over HTTP. */
public record RemoteTarget(TableClient table) implements ImportTarget {
    @Override
    public Result commit(List<EntityWrite> writes) {
        try {
            table.write(writes.stream()
                    .map(write -> new Change(write.action(), write.key(), write.properties(), null))
                    .toList());
            return new Committed();
        } catch (RefusedException refused) {
            int index = Math.min(refused.index(), writes.size() - 1);
            if (refused.is(ServiceError.ENTITY_ALREADY_EXISTS)) {
                return refused.mayHaveLanded() ? settle(writes, index) : new Conflict(index);
            }
            String reason = String.valueOf(refused.getMessage());
            return refused.mayHaveLanded() ? new Unknown(reason) : new Refused(index, reason);
        } catch (CommandException unanswered) {
            return new Unknown(String.valueOf(unanswered.getMessage()));
        }
    }

    @Override
    public Set<EntityKey> keysBetween(EntityKey first, EntityKey last) {
        Set<EntityKey> keys = new HashSet<>();
        try {
            // Far more keys than a batch has would cost more than they save.
            table.forEachPage(
                    between(first, last).keysOnly(),
                    Limits.PAGE_ROWS_MAX,
                    page -> page.rows().forEach(row -> keys.add(row.key())));
        } catch (CommandException mayNotRead) {
            return Set.of();
        }
        return keys;
    }

    /**
     * The answer to some inserts was lost, and sending them again met a conflict. If the table holds exactly those
     * entities, the conflict was with the first attempt.
     */
    private Result settle(List<EntityWrite> inserts, int conflictIndex) {
        Map<EntityKey, PropertyList> unconfirmed = new HashMap<>();
        inserts.forEach(insert -> unconfirmed.put(insert.key(), inNameOrder(insert.properties())));
        try {
            table.forEachPage(
                    between(
                            inserts.get(0).key(),
                            inserts.get(inserts.size() - 1).key()),
                    Long.MAX_VALUE,
                    page -> page.rows().forEach(row -> unconfirmed.remove(row.key(), inNameOrder(row.properties()))));
        } catch (CommandException | BadInputException unreadable) {
            return new Unknown("an answer was lost, and the rows could not be read back: " + unreadable.getMessage());
        }
        return unconfirmed.isEmpty() ? new Committed() : new Conflict(conflictIndex);
    }

    private static PropertyList inNameOrder(PropertyList properties) {
        return properties.mergedOver(PropertyList.EMPTY);
    }

    private static Query between(EntityKey first, EntityKey last) {
        return Query.ALL.and(List.of(
                Query.comparison(PropertyNames.PARTITION_KEY, "eq", first.partitionKey()),
                Query.comparison(PropertyNames.ROW_KEY, "ge", first.rowKey()),
                Query.comparison(PropertyNames.ROW_KEY, "le", last.rowKey())));
    }
}

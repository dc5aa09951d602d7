package io.tablerock.server.auth;

import io.tablerock.protocol.auth.SasToken;
import io.tablerock.protocol.auth.SasToken.Field;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.filter.Operator;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import io.tablerock.protocol.operation.Operation;
import java.util.List;
import java.util.regex.Pattern;

/** What a service SAS allows: some permissions on the entities of one table, perhaps only between two keys. */
final class TableSasGrant implements Grant {
    private static final Pattern ORDERED_PERMISSIONS = Pattern.compile("r?a?u?d?");

    /** One inclusive end of the key range, with {@code inward} pointing into it. An empty key sets no limit. */
    private record Bound(String partitionKey, String rowKey, Operator inward, Operator inwardOrAt) {
        Bound {
            if (partitionKey.isEmpty() && !rowKey.isEmpty()) {
                throw ServiceError.AUTHENTICATION_FAILED.exception();
            }
        }

        boolean admits(EntityKey key) {
            int order = rowKey.isEmpty()
                    ? key.partitionKey().compareTo(partitionKey)
                    : key.compareTo(new EntityKey(partitionKey, rowKey));
            return partitionKey.isEmpty() || inwardOrAt.holds(order);
        }

        Filter asFilter() {
            if (rowKey.isEmpty()) {
                return partitionKey.isEmpty() ? Filter.ALL : partition(inwardOrAt);
            }
            Filter row = new Filter.Comparison(PropertyNames.ROW_KEY, inwardOrAt, Value.of(rowKey));
            return new Filter.Or(List.of(partition(inward), new Filter.And(List.of(partition(Operator.EQ), row))));
        }

        private Filter partition(Operator operator) {
            return new Filter.Comparison(PropertyNames.PARTITION_KEY, operator, Value.of(partitionKey));
        }
    }

    private final TableName table;
    private final Permissions permissions;
    private final Bound start;
    private final Bound end;

    TableSasGrant(SasToken token, TableName table, String permissions) {
        if (!ORDERED_PERMISSIONS.matcher(token.get(Field.PERMISSIONS)).matches()) {
            throw ServiceError.AUTHENTICATION_FAILED.exception();
        }
        this.table = table;
        this.permissions = new Permissions(permissions);
        this.start = new Bound(
                token.get(Field.START_PARTITION_KEY), token.get(Field.START_ROW_KEY), Operator.GT, Operator.GE);
        this.end =
                new Bound(token.get(Field.END_PARTITION_KEY), token.get(Field.END_ROW_KEY), Operator.LT, Operator.LE);
    }

    @Override
    public Operation admit(Operation operation) {
        if (!(operation instanceof Operation.OnEntities onEntities)
                || !onEntities.table().equals(table)) {
            throw ServiceError.AUTHORIZATION_FAILURE.exception();
        }
        permissions.requireFor(onEntities);
        if (operation instanceof Operation.QueryEntities query) {
            // The planner keeps the scan inside the range, so no continuation names a key outside it either.
            Filter clipped = new Filter.And(List.of(start.asFilter(), end.asFilter(), query.filter()));
            return new Operation.QueryEntities(query.table(), clipped, query.top(), query.start());
        }
        if (operation instanceof Operation.GetEntity get && !admits(get.key())) {
            throw ServiceError.RESOURCE_NOT_FOUND.exception();
        }
        if (operation instanceof Operation.WriteEntities transaction) {
            for (int i = 0; i < transaction.writes().size(); i++) {
                if (!admits(transaction.writes().get(i).key())) {
                    throw ServiceError.AUTHORIZATION_FAILURE.exception().at(i);
                }
            }
        }
        return operation;
    }

    private boolean admits(EntityKey key) {
        return start.admits(key) && end.admits(key);
    }
}

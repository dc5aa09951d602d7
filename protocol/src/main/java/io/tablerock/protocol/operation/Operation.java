package io.tablerock.protocol.operation;

import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.ServiceProperties;
import io.tablerock.protocol.model.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed and validated request to one account. A batch is one {@link WriteEntities} or {@link GetEntity}. */
public sealed interface Operation {
    /** Marks the operations that change nothing. */
    sealed interface Read extends Operation {}

    /** The operations on the entities of one table. */
    sealed interface OnEntities extends Operation {
        TableName table();
    }

    /** A batch with no operations in it, which Azure has been recorded accepting. */
    record Nothing() implements Operation {}

    record CreateTable(TableName table) implements Operation {}

    record GetTable(TableName table) implements Read {}

    record DeleteTable(TableName table) implements Operation {}

    record ListTables(Filter filter, int top, @Nullable TableName start) implements Read {}

    record GetEntity(TableName table, EntityKey key) implements Read, OnEntities {}

    /** Nothing before {@code start}, nor at or after {@code end}, is read, or named in a continuation. */
    record QueryEntities(
            TableName table,
            Filter filter,
            int top,
            @Nullable EntityKey start,
            @Nullable EntityKey end) implements Read, OnEntities {}

    /** A transaction: changes to distinct entities of one partition. A lone write is a transaction of one. */
    record WriteEntities(TableName table, List<EntityWrite> writes) implements OnEntities {}

    record GetAccessPolicies(TableName table) implements Read {}

    record SetAccessPolicies(TableName table, List<AccessPolicy> policies) implements Operation {}

    record GetServiceProperties() implements Read {}

    record SetServiceProperties(ServiceProperties.Update update) implements Operation {}

    record GetServiceStats() implements Read {}
}

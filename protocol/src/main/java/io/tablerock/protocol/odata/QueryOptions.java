package io.tablerock.protocol.odata;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.filter.FilterParser;
import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import io.tablerock.protocol.payload.Selection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The query parameters of a read. */
final class QueryOptions {
    private static final Set<String> SUPPORTED = Set.of("$filter", "$select", "$top", "$format");
    private static final Set<String> NOT_IMPLEMENTED =
            Set.of("$orderby", "$skip", "$skiptoken", "$expand", "$inlinecount", "$count");

    private final Map<String, String> query;

    /** Refuses the OData options that Azure lacks. Parameters without a {@code $} are not OData's, and pass. */
    QueryOptions(Map<String, String> query) {
        this.query = query;
        for (String name : query.keySet()) {
            if (name.startsWith("$") && !SUPPORTED.contains(name)) {
                throw (NOT_IMPLEMENTED.contains(name) ? ServiceError.NOT_IMPLEMENTED : ServiceError.INVALID_INPUT)
                        .exception();
            }
        }
    }

    Filter filter() {
        return FilterParser.parse(query.getOrDefault("$filter", ""));
    }

    Selection selection(CallContext context) {
        String text = query.get("$select");
        if (text == null) {
            return Selection.ALL;
        }
        context.requireVersion(ServiceVersion.Change.UPSERTS_AND_SELECT, ServiceError.INVALID_INPUT);
        return Selection.parse(text);
    }

    int top() {
        String text = query.get("$top");
        if (text == null) {
            return Limits.PAGE_ROWS_MAX;
        }
        Value top = Value.parse(EdmType.INT32, text.strip());
        if (top == null || top.number() < 0 || top.number() > Limits.PAGE_ROWS_MAX) {
            throw ServiceError.INVALID_INPUT.exception();
        }
        return (int) top.number();
    }

    @Nullable
    EntityKey startKey() {
        String partitionKey = continuation("NextPartitionKey");
        String rowKey = continuation("NextRowKey");
        if (partitionKey == null && rowKey != null) {
            throw ServiceError.INVALID_INPUT.exception();
        }
        return partitionKey == null ? null : new EntityKey(partitionKey, requireNonNullElse(rowKey, ""));
    }

    @Nullable
    TableName startTable() {
        String name = continuation("NextTableName");
        if (name != null && !TableName.isLegal(name)) {
            throw ServiceError.INVALID_INPUT.exception();
        }
        return name == null ? null : TableName.of(name);
    }

    private @Nullable String continuation(String parameter) {
        String token = query.getOrDefault(parameter, "");
        return token.isEmpty() ? null : ContinuationToken.keyOf(token);
    }
}

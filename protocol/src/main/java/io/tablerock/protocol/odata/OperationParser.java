package io.tablerock.protocol.odata;

import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.payload.AccessPoliciesXml;
import io.tablerock.protocol.payload.ETags;
import io.tablerock.protocol.payload.EntityDraft;
import io.tablerock.protocol.payload.ServicePropertiesXml;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which operation a request is, from its verb and resource, and validates all of its input. */
final class OperationParser {
    private final Request request;
    private final CallContext context;
    private final QueryOptions options;
    private final String verb;

    OperationParser(Request request, CallContext context, QueryOptions options) {
        this.request = request;
        this.context = context;
        this.options = options;
        this.verb = verbOf(request);
    }

    Operation parse(Resource resource) {
        String component = request.query().get("comp");
        if (component != null) {
            return onComponent(resource, component);
        }
        if (resource instanceof Resource.OneEntity entity) {
            return onEntity(TableName.of(entity.table()), entity.key());
        }
        if (resource instanceof Resource.Entities entities) {
            return onEntities(TableName.of(entities.table()));
        }
        if (resource instanceof Resource.Table table) {
            return onTable(table.name());
        }
        if (resource instanceof Resource.Tables) {
            return onTables();
        }
        throw ServiceError.INVALID_URI.exception();
    }

    private Operation onTables() {
        return switch (verb) {
            case "GET" -> new Operation.ListTables(options.filter(), options.top(), options.startTable());
            case "POST" -> new Operation.CreateTable(body().tableName());
            default -> throw wrongVerb();
        };
    }

    private Operation onTable(String name) {
        if (!verb.equals("GET") && !verb.equals("DELETE")) {
            throw wrongVerb();
        }
        if (!TableName.isLegal(name)) {
            throw ServiceError.RESOURCE_NOT_FOUND.exception();
        }
        return verb.equals("GET")
                ? new Operation.GetTable(TableName.of(name))
                : new Operation.DeleteTable(TableName.of(name));
    }

    private Operation onEntities(TableName table) {
        return switch (verb) {
            case "GET" -> new Operation.QueryEntities(table, options.filter(), options.top(), options.startKey(), null);
            case "POST" -> {
                EntityDraft draft = body();
                yield new Operation.WriteEntities(table, List.of(EntityWrite.insert(draft.key(), draft.properties())));
            }
            default -> throw wrongVerb();
        };
    }

    private Operation onEntity(TableName table, EntityKey key) {
        if (verb.equals("GET")) {
            var unused = options.filter(); // It has no effect here, but must be well formed.
            return new Operation.GetEntity(table, key);
        }
        EntityWrite write = switch (verb) {
            case "PUT" -> update(EntityWrite.Action.REPLACE, key);
            case "MERGE", "PATCH" -> update(EntityWrite.Action.MERGE, key);
            case "DELETE" -> delete(key);
            default -> throw wrongVerb();
        };
        return new Operation.WriteEntities(table, List.of(write));
    }

    /** The key is the URL's: the legacy .NET client leaves it out of the body. */
    private EntityWrite update(EntityWrite.Action action, EntityKey key) {
        IfMatch ifMatch = ifMatch();
        if (ifMatch == null) {
            context.requireVersion(ServiceVersion.Change.UPSERTS_AND_SELECT, ServiceError.MISSING_REQUIRED_HEADER);
        }
        return new EntityWrite(action, key, body().properties(), ifMatch);
    }

    private EntityWrite delete(EntityKey key) {
        IfMatch ifMatch = ifMatch();
        if (ifMatch == null) {
            throw ServiceError.MISSING_REQUIRED_HEADER.exception();
        }
        return EntityWrite.delete(key, ifMatch);
    }

    private Operation onComponent(Resource resource, String component) {
        if (resource instanceof Resource.Entities entities && component.equals("acl")) {
            TableName table = TableName.of(entities.table());
            return isPut()
                    ? new Operation.SetAccessPolicies(table, AccessPoliciesXml.read(request.body()))
                    : new Operation.GetAccessPolicies(table);
        }
        if (resource instanceof Resource.Service
                && "service".equals(request.query().get("restype"))) {
            if (component.equals("properties")) {
                return isPut()
                        ? new Operation.SetServiceProperties(ServicePropertiesXml.read(request.body()))
                        : new Operation.GetServiceProperties();
            }
            if (component.equals("stats")) {
                if (isPut()) {
                    throw wrongVerb();
                }
                return new Operation.GetServiceStats();
            }
        }
        throw ServiceError.INVALID_QUERY_PARAMETER_VALUE.exception();
    }

    /** For the resources that take GET and PUT alone. */
    private boolean isPut() {
        if (!verb.equals("GET") && !verb.equals("PUT")) {
            throw wrongVerb();
        }
        return verb.equals("PUT");
    }

    private @Nullable IfMatch ifMatch() {
        if (request.headers().get(Header.IF_NONE_MATCH) != null) {
            throw ServiceError.INVALID_INPUT.exception();
        }
        String header = request.headers().get(Header.IF_MATCH);
        return header == null ? null : ETags.parse(header);
    }

    private EntityDraft body() {
        return Negotiation.ofBody(request, context.version()).read(request.body());
    }

    private ServiceException wrongVerb() {
        return switch (verb) {
            case "GET", "POST", "PUT", "MERGE", "PATCH", "DELETE" -> ServiceError.METHOD_NOT_ALLOWED.exception();
            default -> ServiceError.UNSUPPORTED_HTTP_VERB.exception();
        };
    }

    /** Clients that cannot send MERGE tunnel it through POST. The legacy Java one sends both at once in batches. */
    private static String verbOf(Request request) {
        String override = request.headers().get(Header.METHOD_OVERRIDE);
        if (override == null) {
            return request.method();
        }
        if (override.indexOf(',') >= 0) {
            throw ServiceError.X_METHOD_INCORRECT_COUNT.exception();
        }
        if (!request.method().equals("POST") && !request.method().equals(override)) {
            throw ServiceError.X_METHOD_NOT_USING_POST.exception();
        }
        return switch (override) {
            case "MERGE", "PATCH", "PUT", "DELETE" -> override;
            default -> throw ServiceError.X_METHOD_INCORRECT_VALUE.exception();
        };
    }
}

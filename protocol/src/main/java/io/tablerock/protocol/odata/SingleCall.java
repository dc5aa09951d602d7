package io.tablerock.protocol.odata;

import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import io.tablerock.protocol.payload.AccessPoliciesXml;
import io.tablerock.protocol.payload.ETags;
import io.tablerock.protocol.payload.EntitySet;
import io.tablerock.protocol.payload.JsonFormat;
import io.tablerock.protocol.payload.PayloadFormat;
import io.tablerock.protocol.payload.Selection;
import io.tablerock.protocol.payload.ServicePropertiesXml;
import io.tablerock.protocol.payload.ServiceStatsXml;
import java.util.List;
import java.util.function.Supplier;

/** A request for one operation, whether it came alone or as a part of a batch. */
final class SingleCall implements Call {
    private final Request request;
    private final CallContext context;
    private final Operation operation;
    private final Selection selection;
    private final Preference preference;
    private final PayloadFormat format;

    SingleCall(Request request, Resource resource, CallContext context) {
        QueryOptions options = new QueryOptions(request.query());
        this.request = request;
        this.context = context;
        this.operation = new OperationParser(request, context, options).parse(resource);
        this.selection = operation instanceof Operation.Read ? options.selection(context) : Selection.ALL;
        this.preference = Preference.of(request);
        // An unusable Accept is refused now, before anything is written; but only if the answer would have needed it.
        this.format =
                answersWithPayload() ? Negotiation.ofResponse(request, context.version()) : JsonFormat.MINIMAL_METADATA;
    }

    @Override
    public Operation operation() {
        return operation;
    }

    @Override
    public Response respond(Outcome outcome) {
        if (outcome instanceof Outcome.Refused refused) {
            return ErrorResponses.of(refused.failure(), request, context.version(), context.stamp());
        }
        if (operation instanceof Operation.OnEntities onEntities) {
            return ODataHeaders.addTo(
                    aboutEntities(outcome, context.entitySet(onEntities.table().toString())));
        }
        return request.query().containsKey("comp")
                ? aboutSettings(outcome)
                : ODataHeaders.addTo(aboutTables(outcome, context.entitySet(EntitySet.TABLES)));
    }

    boolean creates() {
        return operation instanceof Operation.CreateTable
                || (operation instanceof Operation.WriteEntities one
                        && one.writes().get(0).action() == EntityWrite.Action.INSERT);
    }

    private boolean answersWithPayload() {
        return creates()
                ? preference != Preference.NO_CONTENT
                : operation instanceof Operation.Read && !request.query().containsKey("comp");
    }

    private Response aboutEntities(Outcome outcome, EntitySet set) {
        if (outcome instanceof Outcome.OneEntity found) {
            return ok(format.entity(found.entity(), set, selection))
                    .header("ETag", ETags.of(found.entity().timestamp()));
        }
        if (outcome instanceof Outcome.Entities found) {
            List<Entity> entities = found.page().items();
            PayloadFormat.Feed feed = format.entities(entities, set, selection);
            Response response = ok(feed.text());
            EntityKey next = feed.count() < entities.size()
                    ? entities.get(feed.count()).key()
                    : found.page().next();
            if (next != null) {
                response.header("x-ms-continuation-NextPartitionKey", ContinuationToken.of(next.partitionKey()));
                response.header("x-ms-continuation-NextRowKey", ContinuationToken.of(next.rowKey()));
            }
            return response;
        }
        EntityWrite write = ((Operation.WriteEntities) operation).writes().get(0);
        long timestamp = ((Outcome.Written) outcome).timestamp();
        Response response = creates()
                ? created(
                        set.url(write.key()),
                        () -> format.entity(new Entity(write.key(), timestamp, write.properties()), set, selection))
                : new Response(204);
        return write.action() == EntityWrite.Action.DELETE ? response : response.header("ETag", ETags.of(timestamp));
    }

    private Response aboutTables(Outcome outcome, EntitySet set) {
        if (outcome instanceof Outcome.OneTable found) {
            return creates()
                    ? created(set.url(found.table()), () -> format.table(found.table(), set))
                    : ok(format.table(found.table(), set));
        }
        if (outcome instanceof Outcome.Tables found) {
            TableName next = found.page().next();
            return ok(format.tables(found.page().items(), set))
                    .header(
                            "x-ms-continuation-NextTableName",
                            next == null ? null : ContinuationToken.of(next.toString()));
        }
        return new Response(204);
    }

    private Response aboutSettings(Outcome outcome) {
        if (outcome instanceof Outcome.AccessPolicies found) {
            return xml(AccessPoliciesXml.write(found.policies()));
        }
        if (outcome instanceof Outcome.Properties found) {
            return xml(ServicePropertiesXml.write(found.properties(), context.version()));
        }
        if (outcome instanceof Outcome.Stats stats) {
            return xml(ServiceStatsXml.write(stats.lastSyncTime()));
        }
        return new Response(operation instanceof Operation.SetServiceProperties ? 202 : 204);
    }

    private Response created(String url, Supplier<ByteWriter> content) {
        Response response = preference == Preference.NO_CONTENT
                ? new Response(204).header("DataServiceId", url)
                : new Response(201).body(format.contentType(), content.get());
        return preference.acknowledge(response).header("Location", url);
    }

    private Response ok(ByteWriter content) {
        return new Response(200).body(format.contentType(), content);
    }

    private static Response xml(ByteWriter content) {
        return new Response(200).body("application/xml", content);
    }
}

package io.tablerock.cli.client;

import io.tablerock.interchange.format.QueryPage;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The entities of one table, through the public API. Safe from any thread. */
public record TableClient(ServiceClient service, TableName name) {
    /** A page, and the parameters that ask for the one after it; none if it is the last. */
    record Slice(QueryPage page, Map<String, String> continuation) {}

    /** The entity as one line of JSON, with its ETag. */
    public String get(EntityKey key) {
        String entity =
                service.send("GET", Change.resourceOf(name, key), null).text().strip();
        return entity.replaceFirst("^\\{\"odata\\.metadata\":\"[^\"]*\",", "{");
    }

    /** Applies changes to one partition, all or none. */
    public Reply write(List<Change> changes) {
        if (changes.size() > 1) {
            return service.send(Batch.of(service.connection().endpoint(), name, changes));
        }
        Change change = changes.get(0);
        // Java's client knows no MERGE, which is why the protocol has this header.
        ServiceRequest request = change.action() == EntityWrite.Action.MERGE
                ? ServiceRequest.of("POST", change.resource(name)).with("X-HTTP-Method", change.method())
                : ServiceRequest.of(change.method(), change.resource(name));
        for (Map.Entry<String, String> header : change.headers().entrySet()) {
            request = request.with(header.getKey(), header.getValue());
        }
        return service.send(request.with(Body.of(change.writeBody(new ByteWriter(512)))));
    }

    /** Reads up to {@code rowsMax} entities in key order, a page at a time. */
    public void forEachPage(Query query, long rowsMax, Consumer<QueryPage> action) {
        Map<String, String> continuation = Map.of();
        for (long wanted = rowsMax; wanted > 0; ) {
            Slice slice = read(query, wanted, continuation);
            action.accept(slice.page);
            continuation = slice.continuation;
            wanted = continuation.isEmpty() ? 0 : wanted - slice.page.count();
        }
    }

    /** Also shows a wrong address or key before any work is done. A signature that may not read is taken at its word. */
    public boolean exists() {
        try {
            read(Query.ALL.keysOnly(), 1, Map.of());
            return true;
        } catch (RefusedException refused) {
            if (refused.status() != 404 && !refused.is(ServiceError.PERMISSION_MISMATCH)) {
                throw refused;
            }
            return refused.status() != 404;
        }
    }

    public void createIfMissing() {
        if (!exists()) {
            new Tables(service).create(name, true);
        }
    }

    Slice read(Query query, long rowsMax, Map<String, String> continuation) {
        Reply reply = service.send("GET", name + "()?" + query.parameters(rowsMax, continuation), null);
        Map<String, String> next = new HashMap<>();
        for (String parameter : List.of("NextPartitionKey", "NextRowKey")) {
            String token = reply.header().apply("x-ms-continuation-" + parameter);
            if (token != null) {
                next.put(parameter, token);
            }
        }
        return new Slice(new QueryPage(reply.body()), next);
    }
}

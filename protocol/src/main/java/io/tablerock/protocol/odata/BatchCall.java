package io.tablerock.protocol.odata;

import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.Failure;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An entity group transaction, or a read in a batch's wrapping. Each part is a {@link SingleCall}. */
final class BatchCall implements Call {
    /** In a batch of one, Azure puts no index before these. */
    private static final Set<ServiceError> UNINDEXED_WHEN_ALONE = EnumSet.of(
            ServiceError.ENTITY_ALREADY_EXISTS,
            ServiceError.RESOURCE_NOT_FOUND,
            ServiceError.UPDATE_CONDITION_NOT_SATISFIED,
            ServiceError.PROPERTY_VALUE_TOO_LARGE,
            ServiceError.ENTITY_TOO_LARGE);

    private final Request request;
    private final CallContext context;
    private final BatchReader.Batch batch;
    private final List<SingleCall> calls = new ArrayList<>();

    BatchCall(Request request, CallContext context) {
        if (!request.method().equals("POST")) {
            throw ServiceError.METHOD_NOT_ALLOWED.exception();
        }
        context.requireVersion(ServiceVersion.Change.BATCHES, ServiceError.INVALID_HEADER_VALUE);
        this.request = request;
        this.context = context;
        this.batch = BatchReader.read(request);
        for (Request part : batch.requests()) {
            // Reads go outside a changeset and writes inside.
            if (part.method().equals("GET") == batch.isChangeset()) {
                throw ServiceError.INVALID_INPUT.exception();
            }
        }
    }

    @Override
    public Operation operation() {
        if (batch.requests().size() > Limits.BATCH_OPERATIONS_MAX) {
            throw ServiceError.TOO_MANY_CHANGES.exception().at(Limits.BATCH_OPERATIONS_MAX - 1);
        }
        if (batch.requests().isEmpty()) {
            return new Operation.Nothing();
        }
        calls.clear();
        for (Request part : batch.requests()) {
            try {
                calls.add(new SingleCall(part, Resource.parse(lastSegment(part.path())), context));
            } catch (ServiceException invalid) {
                throw invalid.at(calls.size());
            }
        }
        return calls.get(0).operation() instanceof Operation.GetEntity read ? read : transaction();
    }

    @Override
    public Response respond(Outcome outcome) {
        List<Response> parts = new ArrayList<>();
        if (outcome instanceof Outcome.Refused refused) {
            if (refused.failure().error().status() >= 500) {
                // The service's own trouble goes on the outside, which is where clients look to decide on a retry.
                return ErrorResponses.of(refused.failure(), request, context.version(), context.stamp());
            }
            parts.add(failedPart(refused.failure()));
        } else {
            for (int i = 0; i < calls.size(); i++) {
                SingleCall call = calls.get(i);
                parts.add(asPart(call.respond(outcome), i, call.creates() || !batch.isChangeset()));
            }
        }
        BatchWriter writer = new BatchWriter(context.stamp(), parts);
        if (!batch.isChangeset()) {
            return writer.lone(parts.get(0)).finish();
        }
        writer.changeset(parts);
        for (int i = 0; i < batch.laterChangesets(); i++) {
            writer.changeset(
                    List.of(error(ServiceError.INVALID_INPUT.failure(), ServiceError.INVALID_INPUT.text(), request)));
        }
        return writer.finish();
    }

    private Operation transaction() {
        List<EntityWrite> writes = new ArrayList<>(calls.size());
        Set<String> rowKeys = new HashSet<>(2 * calls.size());
        Operation.WriteEntities first = writeAt(0);
        for (int i = 0; i < calls.size(); i++) {
            Operation.WriteEntities next = writeAt(i);
            EntityWrite write = next.writes().get(0);
            writes.add(write);
            if (!next.table().equals(first.table())
                    || !write.key().partitionKey().equals(writes.get(0).key().partitionKey())) {
                throw ServiceError.DIFFERENT_PARTITIONS.exception().at(i);
            }
            if (!rowKeys.add(write.key().rowKey())) {
                throw ServiceError.DUPLICATE_ROW.exception().at(i);
            }
        }
        return new Operation.WriteEntities(first.table(), writes);
    }

    private Operation.WriteEntities writeAt(int index) {
        if (calls.get(index).operation() instanceof Operation.WriteEntities write) {
            return write;
        }
        throw ServiceError.INVALID_INPUT.exception().at(index);
    }

    private Response failedPart(Failure failure) {
        boolean unindexed =
                batch.isChangeset() && batch.requests().size() == 1 && UNINDEXED_WHEN_ALONE.contains(failure.error());
        return asPart(
                error(
                        failure,
                        unindexed ? failure.message() : failure.index() + ":" + failure.message(),
                        batch.requests().get(failure.index())),
                failure.index(),
                true);
    }

    private Response error(Failure failure, String message, Request part) {
        return ErrorResponses.inFormat(
                failure, message, Negotiation.ofBatchErrors(part, context.version()), part, context.stamp());
    }

    private Response asPart(Response response, int index, boolean usesODataThree) {
        String contentId = batch.requests().get(index).headers().get(Header.CONTENT_ID);
        return response.header("DataServiceVersion", usesODataThree ? "3.0;" : "1.0;")
                .header("Content-ID", contentId == null ? null : contentId.replace('\r', ' '));
    }

    /** Whatever host and account a part names, it acts on the account that the batch was authenticated for. */
    private static String lastSegment(String path) {
        int predicate = path.indexOf('(');
        return path.substring(path.lastIndexOf('/', predicate < 0 ? path.length() - 2 : predicate) + 1);
    }
}

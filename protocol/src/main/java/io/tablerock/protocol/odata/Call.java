package io.tablerock.protocol.odata;

import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;

/** One request on its way through the service. It knows what was asked, and how the asker wants to be answered. */
public interface Call {
    /**
     * Understands as much of a request as it takes to answer it. Throws {@link ServiceException} if that fails.
     *
     * @param resourcePath the path after the account, still percent-encoded
     */
    static Call of(Request request, String resourcePath, CallContext context) {
        Resource resource = Resource.parse(resourcePath);
        return resource instanceof Resource.Batch
                ? new BatchCall(request, context)
                : new SingleCall(request, resource, context);
    }

    /** Throws {@link ServiceException} if the request is invalid, and {@link #respond} then takes that failure. */
    Operation operation();

    Response respond(Outcome outcome);

    default boolean isBatch() {
        return this instanceof BatchCall;
    }
}

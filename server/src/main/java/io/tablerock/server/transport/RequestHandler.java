package io.tablerock.server.transport;

import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.Failure;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Answers requests. It is called on event loops, so it must not block; it neither throws nor fails its futures. */
public interface RequestHandler {
    CompletableFuture<Response> handle(Request request, Peer peer);

    /** Why a request whose large body is still to come is sure to be refused, if it is. Strangers get no memory. */
    CompletableFuture<Optional<Failure>> screen(Request request, Peer peer);

    /** The answer to a request that the transport will not serve, of which {@code request} is what could be read. */
    Response refuse(Request request, Failure failure);
}

package io.tablerock.server.transport;

import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.Failure;
import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Answers requests. It is called on event loops, so it must not block; it neither throws nor fails its futures. */
public interface RequestHandler {
    CompletableFuture<Response> handle(Request request, Peer peer);

    /** Whether a request's body may be of any length, and is to be handed over as it arrives. */
    boolean streamsBody(String method, String target);

    /** Reading {@code body} blocks. Until it is read, nothing more is taken from the client. */
    CompletableFuture<Response> handle(Request head, InputStream body, Peer peer);

    /** Why a request whose large body is still to come is sure to be refused, if it is. Strangers get no memory. */
    CompletableFuture<Optional<Failure>> screen(Request request, Peer peer);

    /** The answer to a request that the transport will not serve, of which {@code request} is what could be read. */
    Response refuse(Request request, Failure failure);
}

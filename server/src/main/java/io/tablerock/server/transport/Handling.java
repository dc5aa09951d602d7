package io.tablerock.server.transport;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.Failure;
import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * One request, from its head to its answer. It is called on the request's event loop, so it must not block; it neither
 * throws nor fails its futures.
 */
public interface Handling {
    /** Whether the body may be of any length, and is to be handed over as it arrives. */
    boolean streamsBody();

    /** Why a request whose large body is still to come is sure to be refused, if it is. Strangers get no memory. */
    CompletableFuture<Optional<Failure>> screen();

    CompletableFuture<Response> answer(Body body);

    /** Reading {@code body} blocks. Until it is read, nothing more is taken from the client. */
    CompletableFuture<Response> answer(InputStream body);

    /** The answer if the transport will not serve the request, or cannot hold the answer that it got. */
    CompletableFuture<Response> refuse(Failure failure);

    /** Whether its credential has been found valid so far. */
    boolean isAuthenticated();

    /** Whether it turned out to change nothing, so that the client may be told to ask again instead. */
    boolean isRead();

    /** Called once, with the answer that is sent. */
    void finish(Response response);
}

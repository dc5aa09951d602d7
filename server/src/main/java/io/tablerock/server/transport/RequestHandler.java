package io.tablerock.server.transport;

import io.tablerock.protocol.http.Headers;

/** Takes up requests. It is called on event loops, so it must not block or throw. */
@FunctionalInterface
public interface RequestHandler {
    /** Called once a request's head has arrived, or as much of it as ever will. Any part of it may be malformed. */
    Handling begin(String method, String target, Headers headers, Peer peer);
}

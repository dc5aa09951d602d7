package io.tablerock.server.transport;

import java.util.concurrent.Executor;

/**
 * What all the connections of a listener have in common.
 *
 * @param uploads for large bodies, from their senders' authentication until they are answered
 * @param heavyWork for requests that take much memory once they are parsed, apart so that light ones never wait for them
 * @param handover for answers on their way to an event loop
 * @param downloads for the large answers to reads, until they are sent
 */
record Shared(
        RequestHandler handler,
        MemoryBudget uploads,
        MemoryBudget heavyWork,
        Handover handover,
        MemoryBudget downloads,
        Executor streamWriters) {}

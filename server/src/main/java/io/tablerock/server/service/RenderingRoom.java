package io.tablerock.server.service;

import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.odata.Call;
import io.tablerock.protocol.operation.Outcome;
import io.tablerock.server.transport.Peer;
import java.util.concurrent.Semaphore;

/**
 * Bounds the heap that large entities take while they are turned into text, which any thread that finishes a read may be
 * doing. Safe from any thread.
 */
public final class RenderingRoom {
    /** Below this, the number of threads is bound enough. */
    private static final int COUNTED_BYTES_MIN = 128 << 10;

    /** Escapes can make the text several times larger, and a buffer that grows is briefly there twice. */
    private static final int HEAP_BYTES_PER_STORED_BYTE = 5;

    private final int capacity;

    /** Two rooms, so that an event loop, which cannot wait, is not turned away because a page is being rendered. */
    private final Semaphore forLoops;

    private final Semaphore forOthers;

    public RenderingRoom(long bytes) {
        capacity = (int) Math.min(Integer.MAX_VALUE, bytes);
        forLoops = new Semaphore(capacity);
        forOthers = new Semaphore(capacity, true);
    }

    /** If there is no room, it waits the few milliseconds that others take; or on an event loop throws a 503. */
    Response render(Call call, Outcome outcome, Peer peer) {
        long stored = storedBytesOf(outcome);
        if (stored < COUNTED_BYTES_MIN) {
            return call.respond(outcome);
        }
        int bytes = (int) Math.min(capacity, HEAP_BYTES_PER_STORED_BYTE * stored);
        boolean onLoop = peer.loop().inEventLoop();
        if (!onLoop) {
            forOthers.acquireUninterruptibly(bytes);
        } else if (!forLoops.tryAcquire(bytes)) {
            throw ServiceError.SERVER_BUSY.exception();
        }
        try {
            return call.respond(outcome);
        } finally {
            (onLoop ? forLoops : forOthers).release(bytes);
        }
    }

    private static long storedBytesOf(Outcome outcome) {
        long bytes = 0;
        if (outcome instanceof Outcome.OneEntity found) {
            bytes = found.entity().properties().bytes().length;
        } else if (outcome instanceof Outcome.Entities found) {
            for (Entity entity : found.page().items()) {
                bytes += entity.properties().bytes().length;
            }
        }
        return bytes;
    }
}

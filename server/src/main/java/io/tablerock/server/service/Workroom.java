package io.tablerock.server.service;

import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.operation.Outcome;
import io.tablerock.server.transport.Peer;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Bounds the heap that is taken for a moment to parse a large body, or to turn large entities into text. Any thread that
 * finishes a read may be doing the latter. Safe from any thread.
 */
public final class Workroom {
    /** Up to this, the number of threads is bound enough. */
    static final int LIGHT_BYTES_MAX = 128 << 10;

    /** Escapes can make text several times larger, and a buffer that grows is briefly there twice. */
    private static final int HEAP_BYTES_PER_BYTE = 5;

    private final int capacity;

    /** Apart, so that an event loop, which cannot wait, is not turned away because a page is being rendered. */
    private final Semaphore forLoops;

    private final Semaphore forOthers;

    /** Event loops get {@code bytes}, and so do the other threads. */
    public Workroom(long bytes) {
        capacity = (int) Math.min(Integer.MAX_VALUE, bytes);
        forLoops = new Semaphore(capacity);
        forOthers = new Semaphore(capacity, true);
    }

    /** The size of what there is to render. */
    static long bytesOf(Outcome outcome) {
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

    /**
     * Does work on that much input. If there is no room it waits the few milliseconds that others take, or on the peer's
     * event loop throws a 503. The work must not come back here.
     */
    <T> T run(long inputBytes, Peer peer, Supplier<T> work) {
        if (inputBytes <= LIGHT_BYTES_MAX) {
            return work.get();
        }
        int bytes = (int) Math.min(capacity, HEAP_BYTES_PER_BYTE * inputBytes);
        boolean onLoop = peer.loop().inEventLoop();
        if (!onLoop) {
            forOthers.acquireUninterruptibly(bytes);
        } else if (!forLoops.tryAcquire(bytes)) {
            throw ServiceError.SERVER_BUSY.exception();
        }
        try {
            return work.get();
        } finally {
            (onLoop ? forLoops : forOthers).release(bytes);
        }
    }
}

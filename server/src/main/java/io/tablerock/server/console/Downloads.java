package io.tablerock.server.console;

import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ServiceError;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Files that wait for a browser. A browser streams a file to disk only if it fetches the address itself, and then it
 * cannot sign the request. So a signed call leaves the answer here, under a ticket that cannot be guessed and is good for
 * that answer alone. Safe from any thread.
 */
final class Downloads {
    static final String PATH = WebConsole.PATH + "/download";

    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int WAITING_MAX = 64;

    private record Waiting(Response file, Instant expiry) {}

    private final InstantSource clock;
    private final Map<String, Waiting> byTicket = new ConcurrentHashMap<>();

    Downloads(InstantSource clock) {
        this.clock = clock;
    }

    synchronized String ticketFor(Response file) {
        byTicket.values().removeIf(this::hasExpired);
        if (byTicket.size() >= WAITING_MAX) {
            throw ServiceError.SERVER_BUSY.exception("Too many downloads have yet to be fetched.");
        }
        String ticket = UUID.randomUUID().toString();
        byTicket.put(ticket, new Waiting(file, clock.instant().plus(PATIENCE)));
        return ticket;
    }

    Response redeem(String ticket) {
        Waiting waiting = byTicket.remove(ticket);
        if (waiting == null || hasExpired(waiting)) {
            throw ServiceError.RESOURCE_NOT_FOUND.exception("This download has been fetched already, or has expired.");
        }
        return waiting.file.header("Cache-Control", "no-store");
    }

    private boolean hasExpired(Waiting waiting) {
        return clock.instant().isAfter(waiting.expiry);
    }
}

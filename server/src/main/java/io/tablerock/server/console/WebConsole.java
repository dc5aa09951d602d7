package io.tablerock.server.console;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.store.Workers;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ServiceError;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** Answers what a browser asks for under {@code /-/console}. None of it needs a key, and none of it names an account. */
public final class WebConsole implements AutoCloseable {
    public static final String PATH = "/-/console";

    /** The {@code x-ms-client-request-id} of the console's reads. */
    private static final String BROWSING_ID = "tablerock-console";

    private static final int QUEUED_READS_MAX = 256;

    private final boolean enabled;
    private final Downloads downloads;
    private final Activity activity;

    /** Its own, since anyone may ask for the files and must not hold up the work of others by it. */
    private final ExecutorService fileReader = Workers.bounded("console", 1, QUEUED_READS_MAX);

    public WebConsole(boolean enabled, InstantSource clock) {
        this.enabled = enabled;
        this.downloads = new Downloads(clock);
        this.activity = new Activity(clock);
    }

    public static boolean isAt(String path) {
        return path.startsWith(PATH) && (path.length() == PATH.length() || path.charAt(PATH.length()) == '/');
    }

    /** Whether a request is the console looking at something, which is no part of the traffic that it reports on. */
    public static boolean isBrowsing(String method, @Nullable String clientRequestId) {
        return BROWSING_ID.equals(clientRequestId) && method.equals("GET");
    }

    public Activity activity() {
        return activity;
    }

    /** The address at which a browser can fetch {@code file}, once and soon, with no other credential. */
    public String offer(Response file) {
        requireEnabled();
        return Downloads.PATH + "?ticket=" + downloads.ticketFor(file);
    }

    /** Never blocks. Throws, or fails with, {@link ServiceException}. */
    public CompletableFuture<Response> respond(Request request) {
        requireEnabled();
        if (request.path().equals(Downloads.PATH) && request.method().equals("GET")) {
            return completedFuture(
                    PagePolicy.apply(downloads.redeem(request.query().getOrDefault("ticket", ""))));
        }
        String name = request.path().substring(PATH.length());
        return CompletableFuture.supplyAsync(() -> PagePolicy.apply(StaticFiles.read(name)), fileReader);
    }

    @Override
    public void close() {
        fileReader.shutdown();
    }

    private void requireEnabled() {
        if (!enabled) {
            throw ServiceError.RESOURCE_NOT_FOUND.exception("The console is turned off.");
        }
    }
}

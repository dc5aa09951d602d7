package io.tablerock.server.admin;

import io.tablerock.engine.TableEngine;
import io.tablerock.engine.store.Workers;
import io.tablerock.protocol.http.PercentEncoding;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.server.account.Address;
import io.tablerock.server.advice.Advisor;
import io.tablerock.server.console.WebConsole;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Routes the admin calls of an authenticated account. Shared Key does not sign the query string, so everything that
 * decides what a call changes is in its path.
 */
public final class AdminApi implements AutoCloseable {
    /** On every answer, errors included. By this a client tells Tablerock from another table service. */
    public static final String MARK_HEADER = "x-tablerock-admin";

    /** No table can be called {@code -}. */
    private static final String PREFIX = "/-/";

    private static final int LONG_CALLS_MAX = 4;
    private static final int QUEUED_CALLS_MAX = 1024;

    private final TableEngine engine;
    private final Advisor advisor;
    private final WebConsole console;

    private final ExecutorService shortCalls = Workers.bounded("admin", 4, QUEUED_CALLS_MAX);
    private final ExecutorService longCalls = Workers.unqueued("admin-long", LONG_CALLS_MAX);

    /** Apart, so that scans which nobody waits for any more cannot keep a restore out. */
    private final ExecutorService loads = Workers.unqueued("admin-load", LONG_CALLS_MAX);

    /** Made at the first call, since most servers never get one. Guarded by this. */
    private @Nullable List<Route> routes;

    public AdminApi(TableEngine engine, Advisor advisor, WebConsole console) {
        this.engine = engine;
        this.advisor = advisor;
        this.console = console;
    }

    public static boolean isAt(Address address) {
        return address.resourcePath().startsWith(PREFIX);
    }

    /** Admin calls that are PUTs read their bodies as they arrive. */
    public static boolean streamsBody(String method, String target) {
        int prefix = method.equals("PUT") ? target.indexOf(PREFIX) : -1;
        return prefix >= 0 && prefix <= target.indexOf('/', 1) && target.lastIndexOf('?', prefix) < 0;
    }

    /** Never blocks. Throws, or fails with, {@link ServiceException}. */
    public CompletableFuture<Response> respond(Request request, Address address, InputStream body) {
        if (address.secondary() && !request.method().equals("GET")) {
            throw ServiceError.WRITE_TO_SECONDARY.exception();
        }
        List<String> segments = Stream.of(
                        address.resourcePath().substring(PREFIX.length()).split("/", -1))
                .map(PercentEncoding::decode)
                .toList();
        List<Route> atPath =
                routes().stream().filter(route -> route.isAt(segments)).toList();
        Route route = atPath.stream()
                .filter(candidate -> candidate.method().equals(request.method()))
                .findFirst()
                .orElseThrow(() ->
                        (atPath.isEmpty() ? ServiceError.INVALID_URI : ServiceError.UNSUPPORTED_HTTP_VERB).exception());
        AdminCall call =
                new AdminCall(engine, address.account().name(), route.argumentsIn(segments), request.query(), body);
        return CompletableFuture.supplyAsync(
                () -> route.handler().apply(call).header("Cache-Control", "no-store"),
                !route.isLong() ? shortCalls : route.method().equals("PUT") ? loads : longCalls);
    }

    /** Interrupts the calls that wait for their clients. */
    @Override
    public void close() {
        shortCalls.shutdownNow();
        longCalls.shutdownNow();
        loads.shutdownNow();
    }

    private synchronized List<Route> routes() {
        if (routes == null) {
            routes = Stream.of(
                            TableRoutes.all(),
                            BackupRoutes.all(),
                            IndexRoutes.all(),
                            ExpiryRoutes.all(),
                            QueryRoutes.all(advisor),
                            ImportRoutes.all(),
                            ExportRoutes.all(console),
                            ActivityRoutes.all(console.activity()))
                    .flatMap(List::stream)
                    .toList();
        }
        return routes;
    }
}

package io.tablerock.server.monitor;

import io.tablerock.engine.TableEngine;
import io.tablerock.engine.store.Workers;
import io.tablerock.protocol.http.Response;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Hears of every finished request, passes it on to each {@link RequestObserver}, and serves the metrics. */
public final class Monitor implements RequestObserver, AutoCloseable {
    public static final String METRICS_PATH = "/-/metrics";

    private static final int QUEUED_SCRAPES_MAX = 16;

    private final TableEngine engine;
    private final IntSupplier connections;
    private final RequestTally tally = new RequestTally();
    private final @Nullable AccessLog log;
    private final List<RequestObserver> observers;

    /** Its own, since anyone may ask for the metrics and must not hold up the work of others by it. */
    private final ExecutorService scrapes = Workers.bounded("metrics", 1, QUEUED_SCRAPES_MAX);

    /** Takes ownership of {@code log}. */
    public Monitor(TableEngine engine, IntSupplier connections, RequestObserver other, @Nullable AccessLog log) {
        this.engine = engine;
        this.connections = connections;
        this.log = log;
        this.observers = log == null ? List.of(tally, other) : List.of(tally, other, log);
    }

    @Override
    public void finished(FinishedRequest request) {
        for (RequestObserver observer : observers) {
            observer.finished(request);
        }
    }

    /** Throws {@link RejectedExecutionException} if too many are asking. */
    public CompletableFuture<Response> metrics() {
        return CompletableFuture.supplyAsync(
                () -> MetricsPage.of(tally, engine, connections.getAsInt(), log == null ? 0 : log.linesLost()),
                scrapes);
    }

    @Override
    public void close() {
        scrapes.shutdown();
        if (log != null) {
            log.close();
        }
    }
}

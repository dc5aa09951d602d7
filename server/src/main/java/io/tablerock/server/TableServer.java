package io.tablerock.server;

import io.tablerock.engine.TableEngine;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.rocks.RocksStore;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.Workers;
import io.tablerock.server.account.AddressResolver;
import io.tablerock.server.auth.Authenticator;
import io.tablerock.server.service.EngineOperations;
import io.tablerock.server.service.TableService;
import io.tablerock.server.transport.HttpListener;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.ExecutorService;

/** A running server. */
public final class TableServer implements AutoCloseable {
    private static final int QUEUED_WORK_MAX = 4096;

    private final HttpListener listener;
    private final TableEngine engine;
    private final ExecutorService workers;

    private TableServer(HttpListener listener, TableEngine engine, ExecutorService workers) {
        this.listener = listener;
        this.engine = engine;
        this.workers = workers;
    }

    /**
     * Returns once requests are being answered. Throws {@link IllegalArgumentException} or {@link StoreException}, with
     * a message of one line, if something in the configuration cannot be used.
     */
    public static TableServer start(ServerConfig config, InstantSource clock) {
        MemoryPlan memory = new MemoryPlan(config.memoryBytes());
        // Binding comes first, so that a taken port leaves no new data folder behind.
        HttpListener listener = new HttpListener(config.address(), config.tls(), memory.bufferBytes());
        ExecutorService workers = Workers.bounded("work", memory.workers(), QUEUED_WORK_MAX);
        TableEngine engine = null;
        try {
            Path folder = config.dataFolder();
            Store store = folder == null
                    ? RocksStore.inMemory(memory.storeBytes())
                    : RocksStore.open(folder, memory.storeBytes());
            engine = new TableEngine(store, clock, PageLimits.DEFAULT);
            listener.serve(new TableService(
                    engine,
                    new AddressResolver(config.accounts(), config.allowedHosts()),
                    new Authenticator(engine.catalogue(), config.oauth(), workers),
                    config.simulation().around(new EngineOperations(engine, clock), clock),
                    workers,
                    clock));
            return new TableServer(listener, engine, workers);
        } catch (RuntimeException failure) {
            listener.close();
            if (engine != null) {
                engine.close();
            }
            throw failure;
        }
    }

    public int port() {
        return listener.port();
    }

    /** Answers the requests under way, then closes the store. */
    @Override
    public synchronized void close() {
        if (workers.isShutdown()) {
            return;
        }
        listener.close();
        workers.shutdown();
        engine.close();
    }
}

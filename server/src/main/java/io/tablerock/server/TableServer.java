package io.tablerock.server;

import io.tablerock.engine.TableEngine;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.rocks.RocksStore;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.Workers;
import io.tablerock.server.account.Accounts;
import io.tablerock.server.account.AddressResolver;
import io.tablerock.server.admin.AdminApi;
import io.tablerock.server.advice.Advisor;
import io.tablerock.server.auth.Authenticator;
import io.tablerock.server.console.WebConsole;
import io.tablerock.server.monitor.AccessLog;
import io.tablerock.server.monitor.Monitor;
import io.tablerock.server.service.EngineOperations;
import io.tablerock.server.service.OperationHandler;
import io.tablerock.server.service.TableService;
import io.tablerock.server.service.Workroom;
import io.tablerock.server.transport.HttpListener;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;

/** A running server. */
public final class TableServer implements AutoCloseable {
    private static final int QUEUED_WORK_MAX = 4096;

    private final HttpListener listener;
    private final AdminApi admin;
    private final WebConsole console;
    private final Monitor monitor;
    private final TableEngine engine;
    private final Accounts accounts;
    private final ExecutorService workers;

    private TableServer(
            HttpListener listener,
            AdminApi admin,
            WebConsole console,
            Monitor monitor,
            TableEngine engine,
            Accounts accounts,
            ExecutorService workers) {
        this.listener = listener;
        this.admin = admin;
        this.console = console;
        this.monitor = monitor;
        this.engine = engine;
        this.accounts = accounts;
        this.workers = workers;
    }

    /**
     * Returns once requests are being answered. Throws {@link IllegalArgumentException} or {@link StoreException}, with
     * a message of one line, if something in the configuration cannot be used.
     */
    public static TableServer start(ServerConfig config, InstantSource clock) {
        return start(config, clock, engine -> {});
    }

    /** As above, but no request is answered until {@code prepare} has returned. If it throws, so does this. */
    public static TableServer start(ServerConfig config, InstantSource clock, Consumer<TableEngine> prepare) {
        Accounts accounts = new Accounts(config.accounts());
        MemoryPlan memory = new MemoryPlan(config.memoryBytes());
        // Binding comes first, so that a taken port leaves no new data folder behind.
        HttpListener listener =
                new HttpListener(config.address(), config.tls(), memory.transport(config.tls() != null));
        ExecutorService workers = Workers.bounded("work", memory.workers(), QUEUED_WORK_MAX);
        TableEngine engine = null;
        AccessLog log = null;
        try {
            log = config.accessLog() == null ? null : AccessLog.open(config.accessLog());
            engine = new TableEngine(openStore(config, memory), clock, PageLimits.DEFAULT);
            prepare.accept(engine);
            Advisor advisor = new Advisor(clock);
            WebConsole console = new WebConsole(config.console(), clock);
            AdminApi admin = new AdminApi(engine, advisor, console);
            OperationHandler operations = config.simulation().around(new EngineOperations(engine, clock), clock);
            Monitor monitor = new Monitor(engine, listener::connections, console.activity(), log);
            listener.serve(new TableService(
                    engine,
                    new AddressResolver(accounts, config.allowedHosts()),
                    new Authenticator(engine.catalogue(), config.oauth(), workers),
                    operations,
                    advisor,
                    admin,
                    console,
                    monitor,
                    new Workroom(memory.workroomBytes()),
                    workers,
                    clock));
            return new TableServer(listener, admin, console, monitor, engine, accounts, workers);
        } catch (RuntimeException failure) {
            listener.close();
            if (log != null) {
                log.close();
            }
            if (engine != null) {
                engine.close();
            }
            throw failure;
        }
    }

    private static Store openStore(ServerConfig config, MemoryPlan memory) {
        if (config.sharedStore() != null) {
            return config.sharedStore().open();
        }
        Path folder = config.dataFolder();
        return folder == null ? RocksStore.inMemory(memory.storeBytes()) : RocksStore.open(folder, memory.storeBytes());
    }

    public int port() {
        return listener.port();
    }

    public Accounts accounts() {
        return accounts;
    }

    public TableEngine engine() {
        return engine;
    }

    /** Answers the requests under way, then closes the store. */
    @Override
    public synchronized void close() {
        if (workers.isShutdown()) {
            return;
        }
        listener.close();
        admin.close();
        console.close();
        monitor.close();
        workers.shutdown();
        engine.close();
    }
}

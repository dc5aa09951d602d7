package io.tablerock.testing.isolation;

import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.protocol.model.TableName;
import io.tablerock.server.ServerConfig;
import io.tablerock.server.TableServer;
import io.tablerock.server.account.Account;
import java.time.InstantSource;
import java.util.List;

/** The server's side of {@link Backend}. Only {@link IsolatedLoader} can load this class. */
public final class ServerBackend implements Backend {
    private final TableServer server;
    private final int port;
    private volatile boolean closed;

    public ServerBackend(int port) {
        this.server = TableServer.start(ServerConfig.local(port, null), InstantSource.system());
        this.port = server.port();
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public void addAccount(String name, String key) {
        requireOpen();
        server.accounts().add(new Account(name, List.of(new AccountKey(key))));
    }

    @Override
    public void createTable(String account, String table) {
        server.engine().catalogue().create(account, TableName.of(table)).join();
    }

    @Override
    public void resetAccount(String name) {
        requireOpen();
        server.engine().accountData().reset(name);
    }

    @Override
    public void removeAccount(String name) {
        server.accounts().remove(name);
        if (!closed) {
            resetAccount(name);
        }
    }

    @Override
    public void close() {
        closed = true;
        server.close();
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the server is closed");
        }
    }
}

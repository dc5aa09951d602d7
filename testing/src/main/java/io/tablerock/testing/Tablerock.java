package io.tablerock.testing;

import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.testing.isolation.Backend;
import io.tablerock.testing.isolation.IsolatedLoader;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A server in this JVM, on loopback, with its data in memory. It has Azure's development account, and as many more as
 * are asked for. Safe from any thread.
 *
 * <pre>{@code
 * try (Tablerock server = Tablerock.start()) {
 *     TableServiceClient tables = new TableServiceClientBuilder()
 *             .connectionString(server.connectionString())
 *             .buildClient();
 * }
 * }</pre>
 */
public final class Tablerock implements AutoCloseable {
    private static final int KEY_BYTES = 32;

    private final Backend backend;
    private final Thread closeAtExit;
    private final AtomicLong accountsMade = new AtomicLong();
    private final SecureRandom random = new SecureRandom();

    private Tablerock(Backend backend) {
        this.backend = backend;
        // RocksDB's threads must not be running when the process unloads it.
        this.closeAtExit = new Thread(backend::close, "tablerock-exit");
        Runtime.getRuntime().addShutdownHook(closeAtExit);
    }

    /** Starts a server on a free port, and returns once it answers. */
    public static Tablerock start() {
        return start(0);
    }

    /**
     * Starts a server on {@code port}: 10002 for code that insists on {@code UseDevelopmentStorage=true}.
     *
     * @throws IllegalArgumentException if the port is taken
     */
    public static Tablerock start(int port) {
        Tablerock server = new Tablerock(IsolatedLoader.startBackend(port));
        server.rehearse();
        return server;
    }

    /** The port that it listens on, at 127.0.0.1. */
    public int port() {
        return backend.port();
    }

    /** The connection string of the development account. */
    public String connectionString() {
        return developmentAccount().connectionString();
    }

    /** The account {@code devstoreaccount1}, with its well-known key. */
    public TestAccount developmentAccount() {
        // Both are constants, which the compiler copies, so this loads no class of the server's.
        return new TestAccount(backend, AccountKey.DEVELOPMENT_ACCOUNT, AccountKey.DEVELOPMENT_KEY);
    }

    /** An empty account with a name and a key of its own. Closing it frees its memory. */
    public TestAccount newAccount() {
        byte[] secret = new byte[KEY_BYTES];
        random.nextBytes(secret);
        TestAccount account = new TestAccount(
                backend,
                "test" + accountsMade.incrementAndGet(),
                Base64.getEncoder().encodeToString(secret));
        backend.addAccount(account.name(), account.key());
        return account;
    }

    /** Loads the code that makes and removes an account, so that the first test does not pay for it. */
    private void rehearse() {
        try (TestAccount account = newAccount()) {
            backend.createTable(account.name(), "rehearsal");
        }
    }

    /** Stops the server and discards all its data. */
    @Override
    public void close() {
        backend.close();
        try {
            Runtime.getRuntime().removeShutdownHook(closeAtExit);
        } catch (IllegalStateException exiting) {
            // Another shutdown hook has called this, as Spring's does for its beans.
        }
    }
}

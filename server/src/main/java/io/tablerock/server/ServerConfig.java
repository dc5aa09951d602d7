package io.tablerock.server;

import io.tablerock.engine.store.SharedStore;
import io.tablerock.server.account.Account;
import io.tablerock.server.auth.OAuthConfig;
import io.tablerock.server.simulate.Simulation;
import io.tablerock.server.transport.TlsConfig;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a server is told.
 *
 * @param dataFolder null to keep everything in memory
 * @param memoryBytes for the whole process; see {@link MemoryPlan}
 * @param allowedHosts further host names at which an account with a public key answers
 * @param accessLog a file, {@code -} for standard output, or null for none
 * @param sharedStore if not null, this holds the data, and there is no data folder
 */
public record ServerConfig(
        InetSocketAddress address,
        @Nullable Path dataFolder,
        long memoryBytes,
        List<Account> accounts,
        List<String> allowedHosts,
        @Nullable TlsConfig tls,
        OAuthConfig oauth,
        Simulation simulation,
        @Nullable Path accessLog,
        boolean console,
        @Nullable SharedStore sharedStore) {
    public ServerConfig {
        if (tls == null && (oauth.basic() || oauth.issuer() != null)) {
            throw new IllegalArgumentException("bearer tokens need HTTPS, so OAuth needs a certificate");
        }
    }

    /** Plain HTTP on loopback, for the development account, with no console and every other setting at its default. */
    @SuppressWarnings("AddressSelection") // The address that UseDevelopmentStorage=true means.
    public static ServerConfig local(int port, @Nullable Path dataFolder) {
        return new ServerConfig(
                new InetSocketAddress("127.0.0.1", port),
                dataFolder,
                MemoryPlan.DEFAULT_BYTES,
                List.of(Account.DEVELOPMENT),
                List.of(),
                null,
                OAuthConfig.NONE,
                Simulation.OFF,
                null,
                false,
                null);
    }
}

package io.tablerock.server;

import io.tablerock.server.account.Account;
import io.tablerock.server.auth.OAuthConfig;
import io.tablerock.server.simulate.Simulation;
import io.tablerock.server.transport.TlsConfig;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a server is told.
 *
 * @param dataFolder null to keep everything in memory
 * @param memoryBytes for the whole process; see {@link MemoryPlan}
 * @param allowedHosts further host names at which an account with a public key answers
 */
public record ServerConfig(
        InetSocketAddress address,
        @Nullable Path dataFolder,
        long memoryBytes,
        List<Account> accounts,
        List<String> allowedHosts,
        @Nullable TlsConfig tls,
        OAuthConfig oauth,
        Simulation simulation) {
    public ServerConfig {
        Set<String> names = new HashSet<>();
        for (Account account : accounts) {
            if (!names.add(account.name())) {
                throw new IllegalArgumentException("the account " + account.name() + " is listed twice");
            }
        }
        if (tls == null && (oauth.basic() || oauth.issuer() != null)) {
            throw new IllegalArgumentException("bearer tokens need HTTPS, so OAuth needs a certificate");
        }
    }
}

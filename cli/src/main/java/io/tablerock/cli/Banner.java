package io.tablerock.cli;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.server.ServerConfig;
import io.tablerock.server.account.Account;
import io.tablerock.server.console.WebConsole;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Locale;

/** What {@code serve} prints once it is ready. It shows no key but the public one. */
final class Banner {
    private Banner() {}

    static String of(ServerConfig config, int port) {
        String scheme = schemeOf(config);
        InetAddress bound = config.address().getAddress();
        String reachableAt = reachableUrl(config, port);
        Path folder = config.dataFolder();
        StringBuilder text = new StringBuilder("Tablerock is listening on " + listeningUrl(config, port) + "\n");
        text.append("Data: ")
                .append(
                        folder == null
                                ? requireNonNullElse(config.sharedStore(), "in memory, gone when the server stops")
                                : folder.toAbsolutePath().normalize())
                .append('\n');
        if (config.console()) {
            text.append("Console: ").append(reachableAt).append(WebConsole.PATH).append('\n');
        }
        if (!config.simulation().parts().isEmpty()) {
            text.append("Simulating: ")
                    .append(config.simulation().parts().toString().toLowerCase(Locale.ROOT))
                    .append(", seed ")
                    .append(config.simulation().seed())
                    .append('\n');
        }
        if (!bound.isLoopbackAddress() && config.accounts().stream().anyMatch(Account::hasPublicKey)) {
            text.append(
                    "Warning: the development account's key is public. Anyone who can reach this port can read and change its data.\n");
        }
        for (Account account : config.accounts()) {
            String key = account.hasPublicKey() ? AccountKey.DEVELOPMENT_KEY : "<key>";
            text.append("Connection string: DefaultEndpointsProtocol=" + scheme + ";AccountName=" + account.name()
                    + ";AccountKey=" + key + ";TableEndpoint=" + reachableAt + "/" + account.name() + ";\n");
        }
        return text.toString();
    }

    static String listeningUrl(ServerConfig config, int port) {
        return urlOf(config, config.address().getAddress(), port);
    }

    /** Where a client on this machine finds the server. */
    static String reachableUrl(ServerConfig config, int port) {
        InetAddress bound = config.address().getAddress();
        return urlOf(config, bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound, port);
    }

    private static String schemeOf(ServerConfig config) {
        return config.tls() == null ? "http" : "https";
    }

    private static String urlOf(ServerConfig config, InetAddress address, int port) {
        return schemeOf(config) + "://"
                + (address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress())
                + ":" + port;
    }
}

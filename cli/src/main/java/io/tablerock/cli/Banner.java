package io.tablerock.cli;

import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.server.ServerConfig;
import io.tablerock.server.account.Account;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Locale;

/** What {@code serve} prints once it is ready. It shows no key but the public one. */
final class Banner {
    private Banner() {}

    static String of(ServerConfig config, int port) {
        String scheme = config.tls() == null ? "http" : "https";
        InetAddress bound = config.address().getAddress();
        String reachableAt = urlOf(scheme, bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound, port);
        Path folder = config.dataFolder();
        StringBuilder text = new StringBuilder("Tablerock is listening on " + urlOf(scheme, bound, port) + "\n");
        text.append("Data: ")
                .append(
                        folder == null
                                ? "in memory, gone when the server stops"
                                : folder.toAbsolutePath().normalize())
                .append('\n');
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

    private static String urlOf(String scheme, InetAddress address, int port) {
        return scheme + "://"
                + (address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress())
                + ":" + port;
    }
}

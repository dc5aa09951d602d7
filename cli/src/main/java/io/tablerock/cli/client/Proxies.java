package io.tablerock.cli.client;

import io.tablerock.cli.console.CommandException;
import java.net.Authenticator;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The proxy that {@code https_proxy}, {@code http_proxy} and {@code no_proxy} choose, as curl reads them. */
final class Proxies {
    private Proxies() {}

    static Proxy of(ConnectionString connection, Map<String, String> environment) {
        URI endpoint = connection.endpoint();
        String name = endpoint.getScheme().toLowerCase(Locale.ROOT) + "_proxy";
        String setting = variable(name, environment);
        if (setting.isEmpty()
                || connection.isLocal()
                || isExempt(endpoint.getAuthority().replaceFirst(":\\d*$", ""), variable("no_proxy", environment))) {
            return Proxy.NO_PROXY;
        }
        URI proxy = parse(name, setting);
        if (proxy.getUserInfo() != null) {
            logInAs(proxy.getUserInfo().split(":", 2));
        }
        return new Proxy(
                Proxy.Type.HTTP,
                InetSocketAddress.createUnresolved(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort()));
    }

    private static String variable(String name, Map<String, String> environment) {
        return environment
                .getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""))
                .strip();
    }

    private static boolean isExempt(String host, String exemptions) {
        String dotted = "." + host.toLowerCase(Locale.ROOT);
        return Stream.of(exemptions.toLowerCase(Locale.ROOT).split("[,\\s]+", -1))
                .anyMatch(each -> each.equals("*") || dotted.endsWith("." + each.replaceFirst("^\\*?\\.", "")));
    }

    private static URI parse(String name, String setting) {
        try {
            URI proxy = new URI(setting.contains("://") ? setting : "http://" + setting).parseServerAuthority();
            if (proxy.getHost() == null || !proxy.getScheme().equalsIgnoreCase("http")) {
                throw new URISyntaxException(setting, "not an HTTP proxy");
            }
            return proxy;
        } catch (URISyntaxException quotesThePassword) {
            throw new CommandException(name + " must have the form http://[user:password@]host:port");
        }
    }

    private static void logInAs(String[] userAndPassword) {
        // Java will not otherwise use a password to open a tunnel.
        System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
        char[] password = userAndPassword.length == 2 ? userAndPassword[1].toCharArray() : new char[0];
        Authenticator.setDefault(new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                return getRequestorType() == RequestorType.PROXY
                        ? new PasswordAuthentication(userAndPassword[0], password)
                        : null;
            }
        });
    }
}

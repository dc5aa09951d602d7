package io.tablerock.cli.client;

import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.server.account.Account;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where a table service is and how to be let in: with an account key, or with a shared access signature. */
public record ConnectionString(
        URI endpoint, String account, @Nullable AccountKey key, String sas) {
    public static final String DEVELOPMENT = "UseDevelopmentStorage=true";

    /** Throws {@link IllegalArgumentException} with a message that quotes none of the text. */
    public static ConnectionString parse(String text) {
        Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String setting : text.split(";", -1)) {
            String[] nameAndValue = setting.split("=", 2);
            if (nameAndValue.length == 2) {
                settings.put(nameAndValue[0].strip(), nameAndValue[1].strip());
            }
        }
        if ("true".equalsIgnoreCase(settings.get("UseDevelopmentStorage"))) {
            settings.putIfAbsent("AccountName", AccountKey.DEVELOPMENT_ACCOUNT);
            settings.putIfAbsent("AccountKey", AccountKey.DEVELOPMENT_KEY);
            settings.putIfAbsent(
                    "TableEndpoint",
                    developmentEndpoint(settings.getOrDefault("DevelopmentStorageProxyUri", "http://127.0.0.1")));
        }
        String account = settings.getOrDefault("AccountName", "");
        String key = settings.get("AccountKey");
        String sas = settings.getOrDefault("SharedAccessSignature", "").replaceFirst("^\\?", "");
        if (key == null
                ? sas.isEmpty() || (account.isEmpty() && !settings.containsKey("TableEndpoint"))
                : account.isEmpty()) {
            throw new IllegalArgumentException(
                    "the connection string needs AccountName and AccountKey, or TableEndpoint and SharedAccessSignature");
        }
        String azure = settings.getOrDefault("DefaultEndpointsProtocol", "https") + "://" + account + ".table."
                + settings.getOrDefault("EndpointSuffix", "core.windows.net");
        String endpoint = settings.getOrDefault("TableEndpoint", azure).replaceFirst("/+$", "");
        if (!endpoint.matches("(?i)https?://[^/?#@]+(/[^?#]*)?")) {
            throw new IllegalArgumentException(
                    "the connection string's endpoint must be an http or https URL, with no query");
        }
        try {
            return new ConnectionString(
                    new URI(endpoint + "/?" + sas).resolve("./"),
                    account,
                    key == null ? null : new AccountKey(key),
                    sas);
        } catch (URISyntaxException quotesTheSignature) {
            throw new IllegalArgumentException("the connection string's endpoint or signature is not valid in a URL");
        }
    }

    public static ConnectionString development(int port) {
        Account account = Account.DEVELOPMENT;
        return new ConnectionString(
                URI.create("http://127.0.0.1:" + port + "/" + account.name() + "/"),
                account.name(),
                account.keys().get(0),
                "");
    }

    private static String developmentEndpoint(String host) {
        String origin = host.replaceFirst("/+$", "");
        return origin + (origin.matches(".*:\\d+") ? "/" : ":10002/") + AccountKey.DEVELOPMENT_ACCOUNT;
    }

    /** Whether the service is on this machine. */
    public boolean isLocal() {
        return endpoint.getAuthority().matches("(?i)((.*\\.)?localhost|127(\\.\\d+){3}|\\[::1])(:\\d*)?");
    }

    /** The address of a resource, with the signature if there is no key. */
    String urlOf(String resource) {
        return endpoint + resource + (key != null || sas.isEmpty() ? "" : (resource.contains("?") ? "&" : "?") + sas);
    }

    @Override
    public String toString() {
        return endpoint.toString();
    }
}

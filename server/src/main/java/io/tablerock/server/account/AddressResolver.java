package io.tablerock.server.account;

import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.model.ServiceError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the account of a request: in the first label of its host if that names one, and otherwise in its path. */
public final class AddressResolver {
    private static final String SECONDARY = "-secondary";
    private static final int HOST_LENGTH_MAX = 260;

    private final Accounts accounts;
    private final AllowedHosts allowedHosts;

    public AddressResolver(Accounts accounts, List<String> allowedHosts) {
        this.accounts = accounts;
        this.allowedHosts = new AllowedHosts(allowedHosts);
    }

    /** Throws {@link ServiceException}. An unknown account gets the same 403 as a wrong key. */
    public Address resolve(Request request, boolean secure) {
        String host = hostOf(request);
        String hostName = AllowedHosts.nameOf(host);
        String origin = (secure ? "https://" : "http://") + host;
        String path = request.path();
        if (!path.startsWith("/")) {
            throw ServiceError.INVALID_URI.exception();
        }
        int slash = path.indexOf('/', 1);
        String segment = path.substring(1, slash < 0 ? path.length() : slash);
        String label = AllowedHosts.isDomainName(hostName) ? hostName.substring(0, hostName.indexOf('.')) : "";

        // In host style a resource is one segment, so an account with more after it is path style whatever the host.
        boolean hostStyle = accountNamed(label) != null && (slash < 0 || accountNamed(segment) == null);
        String endpoint = hostStyle ? label : segment;
        Account account = accountNamed(endpoint);
        if (account == null) {
            throw (endpoint.isEmpty() ? ServiceError.INVALID_URI : ServiceError.AUTHENTICATION_FAILED).exception();
        }
        if (account.hasPublicKey() && !allowedHosts.allows(hostName)) {
            throw ServiceError.AUTHORIZATION_FAILURE.exception(
                    "The development account does not answer at this host name, because its key is public. To allow it, start the server with --allowed-host "
                            + hostName);
        }
        boolean secondary = endpoint.endsWith(SECONDARY);
        if (hostStyle) {
            return new Address(account, secondary, origin, path);
        }
        String resource = path.substring(1 + segment.length());
        // The Python SDK puts the secondary in front of a path-style endpoint, rather than in its place.
        boolean repeatsAccount = secondary && resource.startsWith("/" + account.name() + "/");
        return new Address(
                account,
                secondary,
                origin + "/" + segment,
                repeatsAccount ? resource.substring(1 + account.name().length()) : resource);
    }

    private @Nullable Account accountNamed(String endpoint) {
        return accounts.find(
                endpoint.endsWith(SECONDARY)
                        ? endpoint.substring(0, endpoint.length() - SECONDARY.length())
                        : endpoint);
    }

    /** The host is copied into JSON, XML and headers, so it may hold nothing that means anything there. */
    private static String hostOf(Request request) {
        String host = request.headers().getOrEmpty(Header.HOST);
        if (host.isEmpty()) {
            throw ServiceError.MISSING_REQUIRED_HEADER.exception();
        }
        for (int i = 0; i < host.length(); i++) {
            char c = host.charAt(i);
            if (i >= HOST_LENGTH_MAX || c >= 0x80 || !(Character.isLetterOrDigit(c) || ".:-_[]%".indexOf(c) >= 0)) {
                throw ServiceError.INVALID_HEADER_VALUE.exception();
            }
        }
        return host;
    }
}

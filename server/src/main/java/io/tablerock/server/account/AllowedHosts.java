package io.tablerock.server.account;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The host names at which an account with a public key answers. A web page can sign with that key, and reach this
 * server by pointing its own domain at it (DNS rebinding); but it cannot change the {@code Host} that the browser sends.
 */
final class AllowedHosts {
    private static final List<String> UNREGISTRABLE = List.of("*.localhost", "*.internal", "*.test", "*.local");

    private final List<String> patterns;

    /** Each of {@code more} is a name, or {@code *.} and a suffix. A port is ignored. */
    AllowedHosts(List<String> more) {
        patterns = Stream.concat(UNREGISTRABLE.stream(), more.stream().map(pattern -> nameOf(pattern.strip())))
                .toList();
    }

    /** A {@code Host} header in lower case, without its port or a final dot. */
    static String nameOf(String host) {
        int portColon = host.indexOf(':', host.indexOf(']') + 1);
        String name = (portColon < 0 ? host : host.substring(0, portColon)).toLowerCase(Locale.ROOT);
        return name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
    }

    static boolean isDomainName(String name) {
        // No top-level domain is a number, so a name that ends in one is an IPv4 address.
        int lastDot = name.lastIndexOf('.');
        return lastDot >= 0
                && !name.startsWith("[")
                && (name.endsWith(".") || !name.substring(lastDot + 1).chars().allMatch(Character::isDigit));
    }

    boolean allows(String name) {
        return !isDomainName(name)
                || patterns.stream()
                        .anyMatch(pattern ->
                                pattern.startsWith("*.") ? name.endsWith(pattern.substring(1)) : name.equals(pattern));
    }
}

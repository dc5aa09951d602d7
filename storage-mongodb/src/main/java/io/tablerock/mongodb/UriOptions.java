package io.tablerock.mongodb;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the options that the driver would drop in silence. With {@code tls=ture}, it would connect in plain text. */
final class UriOptions {
    private static final Pattern SEPARATOR = Pattern.compile("[&;]");
    private static final Pattern OPTION = Pattern.compile("([A-Za-z]+)=(.*)");

    private static final Set<String> SWITCHES = names("""
            tls ssl tlsInsecure tlsAllowInvalidHostnames sslInvalidHostNameAllowed directConnection loadBalanced
            retryReads retryWrites journal safe enableOverloadRetargeting""");

    private static final Set<String> OTHERS = names("""
            appName authMechanism authMechanismProperties authSource compressors connectTimeoutMS gssapiServiceName
            heartbeatFrequencyMS localThresholdMS maxAdaptiveRetries maxConnecting maxIdleTimeMS maxLifeTimeMS
            maxPoolSize maxStalenessSeconds minPoolSize proxyHost proxyPassword proxyPort proxyUsername
            readConcernLevel readPreference readPreferenceTags replicaSet serverMonitoringMode
            serverSelectionTimeoutMS socketTimeoutMS srvAllowedHostsSuffix srvMaxHosts srvServiceName timeoutMS
            uuidRepresentation w waitQueueTimeoutMS wTimeoutMS zlibCompressionLevel""");

    private static final Set<String> KEY_FILES = names("tlsCAFile tlsCertificateKeyFile tlsCertificateKeyFilePassword");

    private UriOptions() {}

    /** Names the first such option, and never shows a value. */
    static Optional<String> faultIn(String uri) {
        int mark = uri.indexOf('?');
        return SEPARATOR
                .splitAsStream(mark < 0 ? "" : uri.substring(mark + 1))
                .filter(option -> !option.isEmpty())
                .flatMap(option -> faultOf(option).stream())
                .findFirst();
    }

    private static Optional<String> faultOf(String option) {
        Matcher parts = OPTION.matcher(option);
        if (!parts.matches()) {
            return Optional.of("each option must be NAME=VALUE, with any & or ; in a value percent-encoded");
        }
        String name = parts.group(1);
        String value = parts.group(2);
        String known = name.toLowerCase(Locale.ROOT);
        if (SWITCHES.contains(known)) {
            return value.matches("(?i)true|false") ? Optional.empty() : Optional.of(name + " must be true or false");
        }
        if (OTHERS.contains(known)) {
            return value.isEmpty() ? Optional.of(name + " has no value") : Optional.empty();
        }
        return Optional.of(
                KEY_FILES.contains(known)
                        ? name + " is not supported; use Java's javax.net.ssl.trustStore and javax.net.ssl.keyStore"
                        : "MongoDB's Java driver has no option " + name);
    }

    private static Set<String> names(String list) {
        return Set.of(list.toLowerCase(Locale.ROOT).split("\\s+"));
    }
}

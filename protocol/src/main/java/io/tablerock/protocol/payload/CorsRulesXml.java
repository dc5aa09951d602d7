package io.tablerock.protocol.payload;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.model.CorsRule;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.ServiceError;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The {@code Cors} section of the service properties, and Azure's limits on it. */
final class CorsRulesXml {
    private static final int RULES_MAX = 5;
    private static final int LITERALS_MAX = 64;
    private static final int PREFIXES_MAX = 2;
    private static final int ENTRY_LENGTH_MAX = 256;
    private static final int TOTAL_LENGTH_MAX = 2048;
    private static final Set<String> METHODS =
            Set.of("DELETE", "GET", "HEAD", "MERGE", "OPTIONS", "PATCH", "POST", "PUT");

    private CorsRulesXml() {}

    static List<CorsRule> read(XmlElement cors) {
        if (cors.allowing("CorsRule").children().size() > RULES_MAX) {
            throw ServiceError.INVALID_XML_DOCUMENT.exception();
        }
        List<CorsRule> rules =
                cors.children().stream().map(CorsRulesXml::readRule).toList();
        require(rules.stream()
                        .flatMap(rule ->
                                Stream.of(rule.origins(), rule.methods(), rule.allowedHeaders(), rule.exposedHeaders()))
                        .flatMap(List::stream)
                        .mapToInt(String::length)
                        .sum()
                <= TOTAL_LENGTH_MAX);
        return rules;
    }

    static void write(XmlWriter xml, List<CorsRule> rules) {
        for (CorsRule rule : rules) {
            xml.start("CorsRule")
                    .element("AllowedMethods", String.join(",", rule.methods()))
                    .element("AllowedOrigins", String.join(",", rule.origins()))
                    .element("AllowedHeaders", String.join(",", rule.allowedHeaders()))
                    .element("ExposedHeaders", String.join(",", rule.exposedHeaders()))
                    .element("MaxAgeInSeconds", rule.maxAgeSeconds())
                    .end();
        }
    }

    private static CorsRule readRule(XmlElement rule) {
        rule.allowing("AllowedOrigins", "AllowedMethods", "AllowedHeaders", "ExposedHeaders", "MaxAgeInSeconds");
        List<String> origins = entries(rule, "AllowedOrigins");
        List<String> methods = entries(rule, "AllowedMethods");
        int maxAgeSeconds =
                (int) rule.childValue("MaxAgeInSeconds", EdmType.INT32).number();
        require(!origins.isEmpty()
                && origins.size() <= LITERALS_MAX
                && !methods.isEmpty()
                && METHODS.containsAll(methods)
                && maxAgeSeconds >= 0);
        return new CorsRule(
                origins, methods, headers(rule, "AllowedHeaders"), headers(rule, "ExposedHeaders"), maxAgeSeconds);
    }

    /** Azure keeps the whole names ahead of the prefixes. */
    private static List<String> headers(XmlElement rule, String name) {
        List<String> entries = entries(rule, name);
        List<String> literals =
                entries.stream().filter(entry -> !entry.endsWith("*")).toList();
        List<String> prefixes =
                entries.stream().filter(entry -> entry.endsWith("*")).toList();
        require(literals.size() <= LITERALS_MAX && prefixes.size() <= PREFIXES_MAX);
        return Stream.concat(literals.stream(), prefixes.stream()).toList();
    }

    private static List<String> entries(XmlElement rule, String name) {
        String list = requireNonNullElse(rule.childText(name), "");
        require(list.length() <= 2 * TOTAL_LENGTH_MAX);
        List<String> entries = Arrays.stream(list.split(",", -1))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .toList();
        // Entries are repeated in response headers, so they may hold nothing but visible ASCII.
        require(entries.stream().allMatch(entry -> entry.length() <= ENTRY_LENGTH_MAX && entry.matches("\\p{Graph}+")));
        return entries;
    }

    private static void require(boolean valid) {
        if (!valid) {
            throw ServiceError.INVALID_XML_NODE_VALUE.exception();
        }
    }
}

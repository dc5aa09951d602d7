package io.tablerock.interchange.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.CorsRule;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.model.ServiceProperties;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.protocol.payload.AccessPoliciesXml;
import io.tablerock.protocol.payload.ServicePropertiesXml;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record of Azurite's that describes a table or an account. Its settings pass through the XML that a client would
 * send, so the same rules judge them as any other.
 */
public final class AzuriteSettings {
    /** Every plain value, by a path such as {@code /cors/0/allowedOrigins}. */
    private final Map<String, String> values = new HashMap<>();

    /** Reads the object at whose start the parser is. */
    AzuriteSettings(JsonParser parser) throws IOException {
        collect(parser, "");
    }

    /** A table's stored access policies. Throws {@link BadInputException} if Azure would refuse them. */
    public List<AccessPolicy> accessPolicies() {
        return checked("the access policies of table " + text("/table"), () -> {
            List<AccessPolicy> policies = new ArrayList<>();
            for (String entry : entries("/tableAcl/", "/id")) {
                String terms = entry + "/accessPolicy";
                String permissions = values.getOrDefault(terms + "/permission", "");
                policies.add(new AccessPolicy(
                        text(entry + "/id"),
                        time(terms + "/start"),
                        time(terms + "/expiry"),
                        permissions.isEmpty() ? null : permissions));
            }
            return AccessPoliciesXml.read(Body.of(AccessPoliciesXml.write(policies)));
        });
    }

    /** An account's CORS rules, and defaults for the rest. Throws {@link BadInputException} if Azure would refuse them. */
    public ServiceProperties serviceProperties() {
        return checked("the CORS rules of account " + text("/accountName"), () -> {
            List<CorsRule> rules = entries("/cors/", "/allowedOrigins").stream()
                    .map(rule -> new CorsRule(
                            commaSeparated(rule + "/allowedOrigins"),
                            commaSeparated(rule + "/allowedMethods"),
                            commaSeparated(rule + "/allowedHeaders"),
                            commaSeparated(rule + "/exposedHeaders"),
                            Integer.parseInt(values.getOrDefault(rule + "/maxAgeInSeconds", "0"))))
                    .toList();
            ServiceProperties given =
                    new ServiceProperties.Update(null, null, null, rules).applyTo(ServiceProperties.DEFAULT);
            return ServicePropertiesXml.read(Body.of(ServicePropertiesXml.write(given, ServiceVersion.UNSPECIFIED)))
                    .applyTo(ServiceProperties.DEFAULT);
        });
    }

    String text(String path) {
        String text = values.get(path);
        if (text == null) {
            throw new BadInputException("a record has no " + path.substring(1));
        }
        return text;
    }

    private void collect(JsonParser parser, String path) throws IOException {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                collect(parser, path + "/" + name);
            }
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
            for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                collect(parser, path + "/" + index);
            }
        } else if (parser.currentToken() != JsonToken.VALUE_NULL) {
            values.put(path, parser.getText());
        }
    }

    /** The paths of an array's objects, each of which has {@code member}. */
    private List<String> entries(String array, String member) {
        return Stream.iterate(0, index -> values.containsKey(array + index + member), index -> index + 1)
                .map(index -> array + index)
                .toList();
    }

    private List<String> commaSeparated(String path) {
        return List.of(values.getOrDefault(path, "").split(",", -1));
    }

    private @Nullable Long time(String path) {
        String text = values.getOrDefault(path, "");
        if (text.isEmpty()) {
            return null;
        }
        long ticks = Ticks.parse(text);
        if (!Ticks.isStorable(ticks)) {
            throw new IllegalArgumentException();
        }
        return ticks;
    }

    private static <T> T checked(String subject, Supplier<T> settings) {
        try {
            return settings.get();
        } catch (ServiceException | IllegalArgumentException refused) {
            throw new BadInputException("Azure would refuse " + subject);
        }
    }
}

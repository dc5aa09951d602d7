package io.tablerock.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.PropertyNames;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Which entities to read, and what of them.
 *
 * @param filter empty for all
 * @param select empty for every property
 */
public record Query(String filter, List<String> select) {
    public static final Query ALL = new Query("", List.of());

    private static final List<String> KEYS = List.of(PropertyNames.PARTITION_KEY, PropertyNames.ROW_KEY);

    /** Such as {@code RowKey ge 'a'}. */
    static String comparison(String property, String operator, String text) {
        return property + " " + operator + " '" + text.replace("'", "''") + "'";
    }

    public Query keysOnly() {
        return new Query(filter, KEYS);
    }

    /** This query, with the keys and the Timestamp among what it selects. */
    public Query withSystemProperties() {
        return select.isEmpty()
                ? this
                : new Query(
                        filter,
                        Stream.of(KEYS, List.of(PropertyNames.TIMESTAMP), select)
                                .flatMap(List::stream)
                                .distinct()
                                .toList());
    }

    Query and(List<String> comparisons) {
        if (comparisons.isEmpty()) {
            return this;
        }
        return new Query(String.join(" and ", comparisons) + (filter.isEmpty() ? "" : " and (" + filter + ")"), select);
    }

    /** The query string for one page. */
    String parameters(long rowsMax, Map<String, String> continuation) {
        Map<String, String> parameters = new LinkedHashMap<>();
        parameters.put("$top", Long.toString(Math.min(rowsMax, Limits.PAGE_ROWS_MAX)));
        parameters.put("$filter", filter);
        parameters.put("$select", String.join(",", select));
        parameters.values().removeIf(String::isEmpty);
        parameters.putAll(continuation);
        return encode(parameters);
    }

    public static String encode(Map<String, String> parameters) {
        StringJoiner text = new StringJoiner("&");
        parameters.forEach((name, value) ->
                text.add(name + "=" + URLEncoder.encode(value, UTF_8).replace("+", "%20")));
        return text.toString();
    }
}

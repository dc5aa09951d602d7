package io.tablerock.protocol.model;

import java.time.Duration;

/** The bounds of the table service. Lengths of text are in UTF-16 code units, as Azure counts them. */
public final class Limits {
    public static final int TABLE_NAME_LENGTH_MIN = 3;
    public static final int TABLE_NAME_LENGTH_MAX = 63;
    public static final int KEY_LENGTH_MAX = 1024;
    public static final int PROPERTY_NAME_LENGTH_MAX = 255;
    /** Not counting PartitionKey, RowKey and Timestamp. */
    public static final int PROPERTIES_MAX = 252;

    public static final int STRING_LENGTH_MAX = 32 * 1024;
    public static final int BINARY_BYTES_MAX = 64 * 1024;
    public static final int ENTITY_BYTES_MAX = 1024 * 1024;
    public static final int BATCH_OPERATIONS_MAX = 100;
    public static final int BODY_BYTES_MAX = 4 * 1024 * 1024;
    public static final int SELECTED_PROPERTIES_MAX = 255;
    public static final int PAGE_ROWS_MAX = 1000;
    public static final Duration PAGE_TIME_MAX = Duration.ofSeconds(5);
    public static final int ACCESS_POLICIES_MAX = 5;
    public static final int ACCESS_POLICY_ID_LENGTH_MAX = 64;
    public static final int CLIENT_REQUEST_ID_LENGTH_MAX = 1024;

    // Azure publishes no figure for the rest, so these are ours.

    /** A page ends with the row that takes its stored size to this. */
    public static final int PAGE_BYTES_MAX = 4 * 1024 * 1024;
    /** Or its text to this: escapes, links and selected names that a row lacks can make that many times larger. */
    public static final int PAGE_TEXT_BYTES_MAX = 6 * 1024 * 1024;
    /** Parentheses and {@code not}s open at once. Query builders nest one level for each condition they add. */
    public static final int FILTER_DEPTH_MAX = 400;
    /** Two keys of the greatest length take 18 KB once encoded, and generated filters run longer. */
    public static final int REQUEST_LINE_BYTES_MAX = 128 * 1024;

    public static final int HEADER_BYTES_MAX = 64 * 1024;
    /** Clients send about 12, and proxies add a few more. */
    public static final int HEADER_LINES_MAX = 100;

    /** A query with a SAS and a continuation has about 20. */
    public static final int QUERY_PARAMETERS_MAX = 100;

    public static final int XML_DEPTH_MAX = 16;
    /** On one element, with its namespace declarations. */
    public static final int XML_ATTRIBUTES_MAX = 32;
    /** The largest real document, an entity in Atom, has about 270. */
    public static final int XML_ELEMENTS_MAX = 2000;

    /** Each adds to the cost of every write to its table. */
    public static final int INDEXES_MAX = 16;

    public static final Duration TIME_TO_LIVE_MAX = Duration.ofDays(36_500);

    private Limits() {}
}

package io.tablerock.interchange.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How to read a file.
 *
 * @param delimiter of CSV; null to take it from the header
 * @param raw whether to keep the apostrophe that stops a spreadsheet from running a CSV cell
 * @param allowsEmptyKeys whether a CSV row may have an empty key even without the Timestamp of an exported one
 * @param notation of the numbers and dates in CSV, so far as the user has stated it
 */
public record ReadOptions(
        Mapping mapping,
        Charset encoding,
        @Nullable Character delimiter,
        boolean raw,
        boolean allowsEmptyKeys,
        Notation notation) {
    public static final ReadOptions DEFAULT =
            new ReadOptions(Mapping.DEFAULT, UTF_8, null, false, false, Notation.UNSTATED);
}

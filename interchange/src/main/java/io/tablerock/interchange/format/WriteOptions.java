package io.tablerock.interchange.format;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How to write a file.
 *
 * @param raw whether to leave as they are the CSV cells that a spreadsheet would run as formulas
 * @param delimiter null for the format's own
 * @param spoolFolder where CSV rows wait until all the columns are known
 */
public record WriteOptions(
        boolean gzip, boolean raw, @Nullable Character delimiter, Path spoolFolder) {}

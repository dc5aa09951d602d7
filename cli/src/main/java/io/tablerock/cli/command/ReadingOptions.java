package io.tablerock.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.cli.console.CommandException;
import io.tablerock.interchange.format.DateOrder;
import io.tablerock.interchange.format.DecimalMark;
import io.tablerock.interchange.format.Mapping;
import io.tablerock.interchange.format.Notation;
import io.tablerock.interchange.format.ReadOptions;
import io.tablerock.interchange.format.TypeNames;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.PropertyNames;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code import} that say how a file's columns become an entity. */
final class ReadingOptions {
    @Option(names = "--partition-key", paramLabel = "COLUMN", description = "Take the PartitionKey from this column.")
    private String partitionKey = PropertyNames.PARTITION_KEY;

    @Option(names = "--partition", paramLabel = "TEXT", description = "Give every row this PartitionKey.")
    private @Nullable String partition;

    @Option(names = "--row-key", paramLabel = "COLUMN", description = "Take the RowKey from this column.")
    private String rowKey = PropertyNames.ROW_KEY;

    @Option(
            names = "--type",
            paramLabel = "COLUMN=TYPE",
            description = "Read a column as String, Int32, Int64, Double, Boolean, DateTime, Guid or Binary.")
    private Map<String, String> types = new HashMap<>();

    @Option(
            names = "--rename",
            paramLabel = "COLUMN=NAME",
            description = "Store a column under another name; with no name, leave it out.")
    private Map<String, String> renames = new HashMap<>();

    @Option(
            names = "--decimal",
            paramLabel = "point|comma",
            description = "The decimal mark of a CSV file, where its numbers do not show it.")
    private @Nullable DecimalMark decimalMark;

    @Option(names = "--date-order", paramLabel = "dmy|mdy", description = "How to read 01/02/2024 in a CSV file.")
    private @Nullable DateOrder dateOrder;

    @Option(names = "--encoding", paramLabel = "CHARSET", description = "The file's encoding (UTF-8).")
    private Charset encoding = UTF_8;

    @Option(
            names = "--allow-empty-keys",
            description = "Take a CSV row with an empty key, even if it has no Timestamp.")
    private boolean allowsEmptyKeys;

    ReadOptions with(FormatOptions format) {
        if (partition != null && !partitionKey.equals(PropertyNames.PARTITION_KEY)) {
            throw new CommandException("--partition and --partition-key exclude each other");
        }
        Map<String, EdmType> parsed = new HashMap<>();
        types.forEach((column, type) -> parsed.put(column, TypeNames.parse(type)));
        return new ReadOptions(
                new Mapping(partitionKey, rowKey, partition, renames, parsed),
                encoding,
                format.delimiter(),
                format.raw(),
                allowsEmptyKeys,
                new Notation(decimalMark, dateOrder));
    }
}

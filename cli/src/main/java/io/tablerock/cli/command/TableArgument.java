package io.tablerock.cli.command;

import static java.util.Objects.requireNonNull;

import io.tablerock.protocol.model.TableName;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** The table that a command is about, as its first parameter. */
final class TableArgument {
    @Parameters(index = "0", paramLabel = "TABLE", description = "The table's name.")
    private @Nullable TableName name;

    TableName name() {
        return requireNonNull(name);
    }
}

package io.tablerock.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --data} option of the commands that work on a stopped server's folder, with the default that it has there. */
final class DataFolderOption {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The data folder. Default: TABLEROCK_DATA, else tablerock-data.")
    private @Nullable Path given;

    Path path() {
        String variable = requireNonNullElse(System.getenv("TABLEROCK_DATA"), "");
        return requireNonNullElse(given, Path.of(variable.isBlank() ? "tablerock-data" : variable));
    }
}

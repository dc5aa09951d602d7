package io.tablerock.cli.command;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.cli.console.CommandException;
import io.tablerock.interchange.load.WritePool;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --parallel} option. */
final class ParallelOption {
    private static final int WIDTH_MAX = 64;
    private static final int READERS = 8;
    private static final int WRITERS = 16;

    @Option(
            names = "--parallel",
            paramLabel = "N",
            description = "Requests under way at once (" + READERS + " reads, " + WRITERS + " writes).")
    private @Nullable Integer width;

    int readers() {
        return checked(READERS);
    }

    WritePool writers() {
        return new WritePool(checked(WRITERS));
    }

    private int checked(int otherwise) {
        if (width != null && (width < 1 || width > WIDTH_MAX)) {
            throw new CommandException("--parallel takes a number from 1 to " + WIDTH_MAX);
        }
        return requireNonNullElse(width, otherwise);
    }
}

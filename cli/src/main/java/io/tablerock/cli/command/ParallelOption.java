package io.tablerock.cli.command;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.cli.client.ParallelScan;
import io.tablerock.cli.client.Query;
import io.tablerock.cli.client.TableClient;
import io.tablerock.cli.console.CommandException;
import io.tablerock.interchange.load.WritePool;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --parallel} option. */
final class ParallelOption {
    private static final int WIDTH_MAX = 64;
    private static final int READERS = 8;
    /** With no latency to hide, more would only send pages through the spool. */
    private static final int LOCAL_READERS = 2;

    private static final int WRITERS = 16;

    @Option(
            names = "--parallel",
            paramLabel = "N",
            description = "Requests under way at once (" + READERS + " reads, or " + LOCAL_READERS
                    + " from this machine; " + WRITERS + " writes).")
    private @Nullable Integer width;

    /** Returns false if {@code lane} ended the scan. */
    boolean scan(TableClient table, Query query, ParallelScan.Lane lane) {
        return ParallelScan.run(
                table, query, checked(table.service().connection().isLocal() ? LOCAL_READERS : READERS), lane);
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

package io.tablerock.cli.command;

import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Interruption;
import io.tablerock.cli.console.Stderr;
import io.tablerock.interchange.format.BadInputException;
import io.tablerock.interchange.load.WritePool;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The frame of a command that writes much, and so must say what it has done even if it fails or is interrupted. */
final class BulkWrite {
    interface Work {
        /** Returns what went wrong and how far the work had come, or null if all went well. */
        @Nullable
        String doOn(WritePool pool);
    }

    private BulkWrite() {}

    /** Returns the exit status. */
    static int run(ParallelOption parallel, Work work) {
        try (WritePool pool = parallel.writers();
                Interruption interruption = new Interruption(() -> pool.stop("interrupted"))) {
            String failure = work.doOn(pool);
            if (failure != null) {
                Stderr.complain(failure);
            }
            return failure == null ? 0 : 1;
        }
    }

    /** Runs what hands writes to the pool. If that fails, the pool stops, and the writes under way can still be counted. */
    static void feed(WritePool pool, Runnable source) {
        try {
            source.run();
        } catch (CommandException | BadInputException | UncheckedIOException failure) {
            pool.stop(CommandException.messageOf(failure));
        }
    }
}

package io.tablerock.cli.command;

import io.tablerock.cli.client.Purge;
import io.tablerock.cli.client.Query;
import io.tablerock.cli.client.TableClient;
import io.tablerock.cli.console.Amounts;
import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Confirmation;
import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Progress;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.LongConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tablerock purge}. */
@Command(
        name = "purge",
        description = "Delete the entities that match --filter. One that changes after it has matched stays.",
        footer = {"%nExample:", "  tablerock purge logs --filter \"Timestamp lt datetime'2024-01-01T00:00:00Z'\""})
public final class PurgeCommand implements Callable<Integer> {
    @Mixin
    private TableArgument table = new TableArgument();

    @Mixin
    private FilterOption filter = new FilterOption();

    @Mixin
    private Confirmation confirmation = new Confirmation();

    @Mixin
    private ParallelOption parallel = new ParallelOption();

    @Mixin
    private JsonOption json = new JsonOption();

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Override
    public Integer call() {
        Query query = filter.query(List.of());
        if (query.filter().isEmpty()) {
            throw new CommandException("purge needs a --filter; 'tablerock table truncate' deletes every entity");
        }
        confirmation.require("delete the entities where " + query.filter() + " from the table " + table.name() + " at "
                + service.connection());
        return purge(
                service.tableForBulkWork(table.name()),
                query,
                parallel,
                deleted -> json.report(Json.object("deleted", deleted), "Deleted " + Amounts.of(deleted, "row") + "."));
    }

    /** Returns the exit status, having told {@code onSuccess} how many rows went, or else the user. */
    static int purge(TableClient table, Query query, ParallelOption parallel, LongConsumer onSuccess) {
        return BulkWrite.run(parallel, pool -> {
            Purge purge;
            String failure;
            try (Progress progress = Progress.ofRows("Deleting", Progress.UNKNOWN)) {
                purge = new Purge(table, pool, progress);
                BulkWrite.feed(pool, () -> parallel.scan(table, query.keysOnly(), purge::delete));
                failure = pool.await();
            }
            if (failure == null) {
                onSuccess.accept(purge.deleted());
            }
            return failure == null || purge.deleted() == 0
                    ? failure
                    : failure + "; at least " + Amounts.of(purge.deleted(), "row") + " had been deleted";
        });
    }
}

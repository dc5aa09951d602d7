package io.tablerock.cli.command;

import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Progress;
import io.tablerock.cli.console.Stdout;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tablerock count}. */
@Command(
        name = "count",
        description = "Print how many entities a table has, or how many match a filter.",
        footer = {"%nExample:", "  tablerock count people --filter \"Age ge 18\""})
public final class CountCommand implements Runnable {
    @Mixin
    private TableArgument table = new TableArgument();

    @Mixin
    private FilterOption filter = new FilterOption();

    @Mixin
    private ParallelOption parallel = new ParallelOption();

    @Mixin
    private JsonOption json = new JsonOption();

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Override
    public void run() {
        AtomicLong count = new AtomicLong();
        try (Progress progress = Progress.ofRows("Counting", Progress.UNKNOWN)) {
            parallel.scan(
                    service.tableForBulkWork(table.name()),
                    filter.query(List.of()).keysOnly(),
                    page -> {
                        count.addAndGet(page.count());
                        progress.advance(page.count());
                        return true;
                    });
        }
        json.print(Json.object("count", count.get()), () -> Stdout.line(count.toString()));
    }
}

package io.tablerock.server.admin;

import io.tablerock.engine.table.Commits;
import io.tablerock.interchange.format.BadInputException;
import io.tablerock.interchange.format.RowReader;
import io.tablerock.interchange.load.IfExists;
import io.tablerock.interchange.load.ImportReport;
import io.tablerock.interchange.load.Importer;
import io.tablerock.interchange.load.SortedRows;
import io.tablerock.interchange.load.WritePool;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Loads a file into a table, which is created if need be. The whole file is checked before any row is written. */
final class ImportRoutes {
    /** Transactions that are under way together share one sync, which counts where partitions are small. */
    private static final int WRITERS = 32;

    private record Imported(ImportReport report, List<String> notes) {}

    /** Sorting takes an eighth of the default heap, so there is one import at a time. */
    private final Semaphore turn = new Semaphore(1);

    private ImportRoutes() {}

    static List<Route> all() {
        return List.of(Route.slow("PUT", "tables/{table}/import/{ifExists}", new ImportRoutes()::answer));
    }

    private Response answer(AdminCall call) {
        try {
            try {
                return JsonResponse.of(inTurn(call));
            } finally {
                // A browser reads no answer, not even a refusal, until it has sent the whole file.
                call.body().transferTo(OutputStream.nullOutputStream());
            }
        } catch (BadInputException bad) {
            throw ServiceError.INVALID_INPUT.exception(bad.getMessage() + ". Nothing was written.");
        } catch (IOException cutShort) {
            throw ServiceError.INVALID_INPUT.exception("The file is damaged or incomplete. Nothing was written.");
        }
    }

    private Imported inTurn(AdminCall call) throws IOException {
        if (!turn.tryAcquire()) {
            throw ServiceError.SERVER_BUSY.exception("Another import is under way. Try again when it has finished.");
        }
        try {
            return load(call, new ImportOptions(call.query()));
        } finally {
            turn.release();
        }
    }

    private static Imported load(AdminCall call, ImportOptions options) throws IOException {
        TableName name = call.tableName();
        IfExists ifExists = ImportOptions.choice(IfExists.class, "if-exists", call.argument("ifExists"));
        try (SortedRows rows = new SortedRows(ifExists);
                RowReader reader = options.format().read(call.body(), options.reading());
                WritePool pool = new WritePool(WRITERS)) {
            rows.fill(reader::next);
            List<String> notes = new ArrayList<>(reader.notes());
            if (rows.repeats() > 0) {
                notes.add("Rows that repeated an earlier key of the file: " + rows.repeats() + ".");
            }
            Commits.await(call.engine().catalogue().create(call.account(), name));
            Importer importer =
                    new Importer(new EngineTarget(call.engine(), call.table()), ifExists, pool, rowsDone -> {});
            importer.write(rows);
            return new Imported(importer.finish(), notes);
        }
    }
}

package io.tablerock.engine.verify;

import static java.util.Objects.requireNonNull;

import io.tablerock.engine.rocks.StoppedFolder;
import io.tablerock.engine.store.View;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/**
 * What a check of a data folder found.
 *
 * @param faults one line for each. If a file is damaged, the rows are not looked at, and the counts are 0
 */
public record Verification(long tables, long entities, List<String> faults) {
    /** Changes nothing. Throws {@link StoreException} if there is no data folder there, or a server is using it. */
    public static Verification of(Path path) {
        try (StoppedFolder folder = StoppedFolder.open(path, false)) {
            return of(folder);
        }
    }

    static Verification of(StoppedFolder folder) {
        AtomicReference<Verification> ofRows = new AtomicReference<>();
        List<String> fileFaults = folder.inspect(view -> ofRows.set(ofRows(view)));
        return fileFaults.isEmpty() ? requireNonNull(ofRows.get()) : new Verification(0, 0, fileFaults);
    }

    private static Verification ofRows(View view) {
        IndexCheck indexes = new IndexCheck(view);
        Audit audit = new Audit(Rows.of(view), null, record -> {}, indexes::expect);
        List<String> faults = new ArrayList<>(audit.faults());
        audit.tables().forEach(table -> faults.addAll(indexes.faultsOf(table)));
        return new Verification(audit.tables().size(), audit.entities(), faults);
    }
}

package io.tablerock.engine.backup;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
import io.tablerock.engine.table.AccountData;
import io.tablerock.engine.table.AccountSettings;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.ExpiryClock;
import io.tablerock.engine.table.Staging;
import io.tablerock.engine.table.Table;
import io.tablerock.protocol.model.ServiceError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** Takes and restores backups while other requests go on. Safe from any thread. Both methods block. */
public final class Backups {
    private final Store store;
    private final AccountData accountData;
    private final ExpiryClock clock;

    public Backups(Store store, AccountData accountData, ExpiryClock clock) {
        this.store = store;
        this.accountData = accountData;
        this.clock = clock;
    }

    /** Writes the account as it was at one moment. Throws {@link UncheckedIOException} if {@code out} fails. */
    public void write(String account, OutputStream out) {
        BackupWriter backup = new BackupWriter(out);
        long now = clock.recordedTimeFor(tablesOf(account));
        try (View view = store.view()) {
            backup.settings(AccountSettings.read(view, account));
            for (Table table : Catalogue.list(view, account)) {
                long cutoff = table.record().expiry().cutoffAt(now);
                backup.table(table.record());
                view.scanUncached(StoreKeys.entities(table.id()), row -> {
                    if (row.version() > cutoff) {
                        backup.entity(row);
                    }
                    return true;
                });
            }
        }
        backup.finish();
    }

    /** Brings back all that is wanted of a backup, or changes nothing. Tables that the backup lacks are left alone. */
    public Restored restore(String account, InputStream in, RestoreOptions options) throws IOException {
        try (Staging staging = accountData.staging()) {
            Restoration restoration = new Restoration(staging, clock, account, options);
            BackupReader.read(in, restoration);
            if (options.only() != null && restoration.counts().tables() == 0) {
                throw ServiceError.TABLE_NOT_FOUND.exception("The backup has no table " + options.only() + ".");
            }
            staging.publish(options.replace());
            return restoration.counts();
        }
    }

    private List<Table> tablesOf(String account) {
        try (View view = store.view()) {
            return Catalogue.list(view, account);
        }
    }
}

package io.tablerock.engine.backup;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
import io.tablerock.engine.table.AccountData;
import io.tablerock.engine.table.AccountSettings;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.ExpiryClock;
import io.tablerock.engine.table.Staging;
import io.tablerock.engine.table.Table;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceProperties;
import io.tablerock.protocol.model.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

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
        long now = clock.recordNow();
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

    /**
     * Brings back all of a backup, or changes nothing. Tables that the backup lacks are left alone.
     *
     * @param only the one table to restore, or null for every table and the service properties
     * @param replace whether to overwrite what exists, rather than throw a 409
     */
    public BackupSize restore(String account, InputStream in, @Nullable TableName only, boolean replace)
            throws IOException {
        try (Staging staging = accountData.staging()) {
            Restoration restoration = new Restoration(staging, account, only, replace);
            BackupReader.read(in, restoration);
            if (only != null && restoration.tables == 0) {
                throw ServiceError.TABLE_NOT_FOUND.exception("The backup has no table " + only + ".");
            }
            staging.publish(replace);
            return new BackupSize(restoration.tables, restoration.entities);
        }
    }

    private static final class Restoration implements BackupReader.Visitor {
        private final Staging staging;
        private final String account;
        private final @Nullable TableName only;
        private final boolean replace;
        private Staging.@Nullable StagedTable current;
        private long tables;
        private long entities;

        Restoration(Staging staging, String account, @Nullable TableName only, boolean replace) {
            this.staging = staging;
            this.account = account;
            this.only = only;
            this.replace = replace;
        }

        @Override
        public void settings(ServiceProperties properties) {
            // A backup with no settings of its own is no reason to refuse an account that has some.
            if (only == null && (replace || !properties.equals(ServiceProperties.DEFAULT))) {
                staging.setServiceProperties(account, properties);
            }
        }

        @Override
        public void table(TableRecord table) {
            current = null;
            if (only == null || only.equals(table.name())) {
                if (!replace) {
                    staging.checkVacant(account, table.name());
                }
                current = staging.addTable(account, table);
                tables++;
            }
        }

        @Override
        public void entity(Entity entity) {
            if (current != null) {
                current.put(entity);
                entities++;
            }
        }
    }
}

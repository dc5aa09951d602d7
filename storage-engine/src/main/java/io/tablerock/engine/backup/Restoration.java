package io.tablerock.engine.backup;

import io.tablerock.engine.codec.Expiry;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.table.ExpiryClock;
import io.tablerock.engine.table.Staging;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.ServiceProperties;
import org.jspecify.annotations.Nullable;

/** Stages the wanted parts of a backup as they are read. */
final class Restoration implements BackupReader.Visitor {
    private final Staging staging;
    private final ExpiryClock clock;
    private final String account;
    private final RestoreOptions options;
    private Staging.@Nullable StagedTable current;
    private long cutoff;
    private long tables;
    private long entities;
    private long expired;

    Restoration(Staging staging, ExpiryClock clock, String account, RestoreOptions options) {
        this.staging = staging;
        this.clock = clock;
        this.account = account;
        this.options = options;
    }

    @Override
    public void settings(ServiceProperties properties) {
        // A backup with no settings of its own is no reason to refuse an account that has some.
        if (options.only() == null && (options.replace() || !properties.equals(ServiceProperties.DEFAULT))) {
            staging.setServiceProperties(account, properties);
        }
    }

    @Override
    public void table(TableRecord table) {
        current = null;
        if (options.only() == null || table.name().equals(options.only())) {
            if (!options.replace()) {
                staging.checkVacant(account, table.name());
            }
            Expiry expiry =
                    new Expiry(options.withoutExpiry() ? 0 : table.expiry().timeToLive(), 0);
            cutoff = expiry.isNone() ? 0 : expiry.cutoffAt(clock.now());
            current = staging.addTable(account, table.withExpiry(expiry));
            tables++;
        }
    }

    @Override
    public void entity(Entity entity) {
        if (current != null && entity.timestamp() <= cutoff) {
            expired++;
        } else if (current != null) {
            current.put(entity);
            entities++;
        }
    }

    Restored counts() {
        return new Restored(tables, entities, expired);
    }
}

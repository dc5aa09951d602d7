package io.tablerock.engine;

import io.tablerock.engine.backup.Backups;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.query.Queries;
import io.tablerock.engine.query.Surveys;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreUsage;
import io.tablerock.engine.store.Trouble;
import io.tablerock.engine.table.AccountData;
import io.tablerock.engine.table.AccountSettings;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.Entities;
import io.tablerock.engine.table.ExpiryClock;
import io.tablerock.engine.table.TableSettings;
import io.tablerock.engine.table.Timestamps;
import io.tablerock.engine.upkeep.Upkeep;
import java.time.InstantSource;
import java.util.Optional;

/** Puts the parts of the engine together over one store, which it owns from then on. */
public final class TableEngine implements AutoCloseable {
    private final Store store;
    private final Catalogue catalogue;
    private final Entities entities;
    private final Queries queries;
    private final AccountSettings settings;
    private final TableSettings tableSettings;
    private final AccountData accountData;
    private final ExpiryClock expiry;
    private final Upkeep upkeep;

    public TableEngine(Store store, InstantSource clock, PageLimits pageLimits) {
        Timestamps timestamps = new Timestamps(clock, store);
        this.store = store;
        this.catalogue = new Catalogue(store, timestamps);
        this.expiry = new ExpiryClock(store, catalogue, timestamps);
        this.queries = new Queries(store, catalogue, expiry, pageLimits);
        this.entities = new Entities(store, catalogue, timestamps, expiry, queries::onRequest);
        this.settings = new AccountSettings(store, timestamps);
        this.tableSettings = new TableSettings(catalogue, timestamps, expiry);
        this.accountData = new AccountData(store, catalogue, settings, timestamps);
        this.upkeep = new Upkeep(store, catalogue, expiry);
    }

    public Catalogue catalogue() {
        return catalogue;
    }

    public Entities entities() {
        return entities;
    }

    public Queries queries() {
        return queries;
    }

    public AccountSettings settings() {
        return settings;
    }

    public TableSettings tableSettings() {
        return tableSettings;
    }

    public AccountData accountData() {
        return accountData;
    }

    public Backups backups() {
        return new Backups(store, accountData, expiry);
    }

    public Surveys surveys() {
        return new Surveys(store, expiry);
    }

    public Optional<Trouble> trouble() {
        return store.trouble();
    }

    public StoreUsage usage() {
        return store.usage();
    }

    @Override
    public void close() {
        upkeep.close();
        catalogue.close();
        queries.close();
        store.close();
    }
}

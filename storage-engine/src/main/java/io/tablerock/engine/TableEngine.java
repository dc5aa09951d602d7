package io.tablerock.engine;

import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.query.Queries;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.table.AccountSettings;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.Entities;
import io.tablerock.engine.table.Timestamps;
import java.time.InstantSource;
import java.util.Optional;

/** Puts the parts of the engine together over one store, which it owns from then on. */
public final class TableEngine implements AutoCloseable {
    private final Store store;

    private final Catalogue catalogue;
    private final Entities entities;
    private final Queries queries;
    private final AccountSettings settings;

    public TableEngine(Store store, InstantSource clock, PageLimits pageLimits) {
        Timestamps timestamps = new Timestamps(clock, store.versionFloor());
        this.store = store;

        this.catalogue = new Catalogue(store, timestamps);
        this.entities = new Entities(store, catalogue, timestamps);
        this.queries = new Queries(store, catalogue, pageLimits);
        this.settings = new AccountSettings(store, timestamps);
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

    /** Why writes are refused at the moment, if they are. */
    public Optional<String> trouble() {
        return store.trouble();
    }

    @Override
    public void close() {
        catalogue.close();
        queries.close();
        store.close();
    }
}

package io.tablerock.engine.table;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
import java.util.List;

/** Work on whole accounts. Safe from any thread. Every method blocks. */
public final class AccountData {
    static final Mutation.Write LOADED_MARK = new Mutation.Put(StoreKeys.firstLoad(), Condition.NONE, 0, new byte[0]);

    private final Store store;
    private final Catalogue catalogue;
    private final AccountSettings settings;
    private final Timestamps timestamps;

    public AccountData(Store store, Catalogue catalogue, AccountSettings settings, Timestamps timestamps) {
        this.store = store;
        this.catalogue = catalogue;
        this.settings = settings;
        this.timestamps = timestamps;
    }

    /** Deletes every table and the service properties in one commit, however many rows there are. */
    public void reset(String account) {
        List<Mutation> dropSettings =
                List.of(new Mutation.Delete(StoreKeys.serviceProperties(account), Condition.NONE));
        try {
            for (int attempt = 1;
                    !Commits.await(catalogue.commit(deletions(account), dropSettings, Purpose.FREE, attempt));
                    attempt++) {
                // A table changed meanwhile.
            }
        } finally {
            settings.forget(account);
        }
    }

    /** A place to fill new tables out of sight. The caller must close it. */
    public Staging staging() {
        return new Staging(store, catalogue, settings, timestamps);
    }

    /** Notes that the store's first start is past, for a store that has no folder in which to note it. */
    public void markLoaded() {
        Commits.await(Commits.attempt(store, List.of(LOADED_MARK), Purpose.ADD, 1));
    }

    public boolean isMarkedLoaded() {
        return Commits.await(store.get(StoreKeys.firstLoad())).isPresent();
    }

    private List<Catalogue.Change> deletions(String account) {
        try (View view = store.view()) {
            return Catalogue.list(view, account).stream()
                    .map(table -> new Catalogue.Change(account, table, null))
                    .toList();
        }
    }
}

package io.tablerock.engine.table;

import io.tablerock.engine.codec.ServicePropertiesRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Store;
import io.tablerock.protocol.model.ServiceProperties;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The service properties of every account. Safe from any thread; nothing blocks. */
public final class AccountSettings {
    private final Store store;
    private final Timestamps timestamps;
    private final RecordCache<String, ServiceProperties> cache = new RecordCache<>(this::read);

    public AccountSettings(Store store, Timestamps timestamps) {
        this.store = store;
        this.timestamps = timestamps;
    }

    public CompletableFuture<ServiceProperties> get(String account) {
        return cache.get(account);
    }

    public CompletableFuture<?> update(String account, ServiceProperties.Update update) {
        Mutation rewrite = new Mutation.Rewrite(
                StoreKeys.serviceProperties(account),
                Condition.NONE,
                timestamps.next(),
                stored -> ServicePropertiesRecord.encode(update.applyTo(
                        stored.length == 0 ? ServiceProperties.DEFAULT : ServicePropertiesRecord.decode(stored))));
        return Commits.attempt(store, List.of(rewrite), 1).whenComplete((rejected, failure) -> cache.forget(account));
    }

    private CompletableFuture<ServiceProperties> read(String account) {
        return store.get(StoreKeys.serviceProperties(account))
                .thenApply(found -> found.map(stored -> ServicePropertiesRecord.decode(stored.value()))
                        .orElse(ServiceProperties.DEFAULT));
    }
}

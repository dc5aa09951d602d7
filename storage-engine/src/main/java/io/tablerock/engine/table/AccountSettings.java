package io.tablerock.engine.table;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.codec.ServicePropertiesRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceProperties;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** The service properties of every account. Safe from any thread; nothing blocks. */
public final class AccountSettings {
    private final Store store;
    private final Timestamps timestamps;
    private final RecordCache<String, ServiceProperties> cache;

    public AccountSettings(Store store, Timestamps timestamps) {
        this.store = store;
        this.timestamps = timestamps;
        this.cache = new RecordCache<>(store, this::fetch);
    }

    public CompletableFuture<ServiceProperties> get(String account) {
        return cache.get(account);
    }

    public CompletableFuture<?> update(String account, ServiceProperties.Update update) {
        return Commits.attempt(store, List.of(edit(account, update::applyTo)), Purpose.ADD, 1)
                .whenComplete((rejected, failure) -> forget(account));
    }

    /** As they are in a view. Blocks. */
    public static ServiceProperties read(View view, String account) {
        return decode(view.get(StoreKeys.serviceProperties(account)));
    }

    /** Unless it may {@code replace} them, this fails its commit with a 409 if the account has other settings of its own. */
    Mutation replacement(String account, ServiceProperties wanted, boolean replace) {
        return edit(account, current -> {
            if (!replace && !current.equals(wanted) && !current.equals(ServiceProperties.DEFAULT)) {
                throw ServiceError.RESOURCE_ALREADY_EXISTS.exception(
                        "The account already has other service properties.");
            }
            return wanted;
        });
    }

    /** For whoever else commits a change to the account's record. */
    void forget(String account) {
        cache.forget(account);
    }

    private Mutation edit(String account, UnaryOperator<ServiceProperties> change) {
        byte[] key = StoreKeys.serviceProperties(account);
        long version = timestamps.next();
        return new Mutation.Derive(
                key,
                Condition.NONE,
                stored -> List.of(new Mutation.Put(
                        key, Condition.NONE, version, ServicePropertiesRecord.encode(change.apply(decode(stored))))));
    }

    private static ServiceProperties decode(Optional<Versioned> stored) {
        return stored.map(record -> ServicePropertiesRecord.decode(record.value()))
                .orElse(ServiceProperties.DEFAULT);
    }

    private CompletableFuture<ServiceProperties> fetch(String account) {
        byte[] key = StoreKeys.serviceProperties(account);
        return store.getLeased(key).thenCompose(stored -> {
            if (stored.isPresent() || !store.isShared()) {
                return completedFuture(decode(stored));
            }
            // Every request needs these, and only a record that exists can be leased.
            byte[] defaults = ServicePropertiesRecord.encode(ServiceProperties.DEFAULT);
            return store.commit(List.of(new Mutation.Put(key, Condition.ABSENT, timestamps.next(), defaults)))
                    .thenApply(whateverCameOfIt -> ServiceProperties.DEFAULT);
        });
    }
}

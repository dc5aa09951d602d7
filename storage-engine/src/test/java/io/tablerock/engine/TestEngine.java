package io.tablerock.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.rocks.RocksStore;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.table.Table;
import io.tablerock.engine.table.WriteResult;
import io.tablerock.protocol.filter.FilterParser;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.Page;
import io.tablerock.protocol.model.PropertyCursor;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An engine with one table, and blocking shorthands for it. */
final class TestEngine implements AutoCloseable {
    static final String ACCOUNT = "account";
    static final TableName NAME = TableName.of("Things");

    final ObservedStore store;
    final TableEngine engine;
    final Table table;

    TestEngine(Store underlying, InstantSource clock, PageLimits limits) {
        store = new ObservedStore(underlying);
        engine = new TableEngine(store, clock, limits);
        engine.catalogue().create(ACCOUNT, NAME).join();
        table = engine.catalogue().find(ACCOUNT, NAME).join().orElseThrow();
    }

    static TestEngine inMemory(PageLimits limits) {
        return new TestEngine(RocksStore.inMemory(96 << 20), InstantSource.system(), limits);
    }

    static TestEngine onDisk(Path folder, InstantSource clock) {
        return new TestEngine(RocksStore.open(folder, 48 << 20), clock, PageLimits.DEFAULT);
    }

    static PropertyList number(String name, long value) {
        return new PropertyList.Builder().add(name, Value.of(value)).build();
    }

    static long numberOf(Entity entity) {
        PropertyCursor first = entity.properties().cursor();
        first.next();
        return first.number();
    }

    WriteResult write(EntityWrite... writes) {
        return engine.entities().write(table, List.of(writes)).join();
    }

    /** The Timestamp of a write that must succeed. */
    long apply(EntityWrite... writes) {
        return ((WriteResult.Applied) write(writes)).timestamp();
    }

    Optional<Entity> get(EntityKey key) {
        return engine.entities().get(table, key).join();
    }

    Page<Entity, EntityKey> page(String filter, int top, EntityKey start) {
        return engine.queries()
                .entities(table, FilterParser.parse(filter), top, start, null)
                .join()
                .orElseThrow();
    }

    List<Entity> allPages(String filter, int top) {
        List<Entity> entities = new ArrayList<>();
        EntityKey next = null;
        do {
            Page<Entity, EntityKey> page = page(filter, top, next);
            assertThat(page.items().size()).isLessThanOrEqualTo(top);
            entities.addAll(page.items());
            next = page.next();
        } while (next != null);
        return entities;
    }

    @Override
    public void close() {
        engine.close();
    }
}

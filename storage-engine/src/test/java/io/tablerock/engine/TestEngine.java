package io.tablerock.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.query.Explanation;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.rocks.RocksStore;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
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
import io.tablerock.protocol.model.Ticks;
import io.tablerock.protocol.model.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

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
        return inMemory(InstantSource.system(), limits);
    }

    static TestEngine inMemory(InstantSource clock, PageLimits limits) {
        return new TestEngine(RocksStore.inMemory(96 << 20), clock, limits);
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

    /** Waits for what the background is sure to bring about. A test's timeout ends the wait if it does not. */
    static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
        }
    }

    /** The table's record as it is now, or as it was at first if it has been deleted. */
    Table latest() {
        return engine.catalogue().find(ACCOUNT, NAME).join().orElse(table);
    }

    /** Creates an index, and waits until it is built. */
    IndexRecord index(String property) {
        engine.tableSettings().createIndex(ACCOUNT, NAME, property).join();
        await(() -> latest().record().index(property).orElseThrow().ready());
        return latest().record().index(property).orElseThrow();
    }

    void setTimeToLive(Duration time) {
        engine.tableSettings()
                .setTimeToLive(ACCOUNT, NAME, time.toSeconds() * Ticks.PER_SECOND)
                .join();
    }

    Explanation explain(String filter) {
        return engine.queries()
                .explain(latest(), FilterParser.parse(filter), Duration.ofMinutes(1))
                .orElseThrow();
    }

    /** How many keys the store holds in a range, whatever they mean. */
    long stored(KeyRange range) {
        AtomicLong keys = new AtomicLong();
        try (View view = store.view()) {
            view.scanUncached(range, row -> keys.incrementAndGet() > 0);
        }
        return keys.get();
    }

    /** Inserts partitions {@code p00}, {@code p01} and so on of 100 rows, {@code r00} to {@code r99}, numbered throughout. */
    TestEngine fill(int partitions, IntFunction<PropertyList> properties) {
        for (int partition = 0; partition < partitions; partition++) {
            String partitionKey = "p%02d".formatted(partition);
            int first = 100 * partition;
            apply(IntStream.range(0, 100)
                    .mapToObj(row -> EntityWrite.insert(
                            new EntityKey(partitionKey, (row < 10 ? "r0" : "r") + row), properties.apply(first + row)))
                    .toArray(EntityWrite[]::new));
        }
        return this;
    }

    WriteResult write(EntityWrite... writes) {
        return engine.entities().write(latest(), List.of(writes)).join();
    }

    /** The Timestamp of a write that must succeed. */
    long apply(EntityWrite... writes) {
        return ((WriteResult.Applied) write(writes)).timestamp();
    }

    Optional<Entity> get(EntityKey key) {
        return engine.entities().get(latest(), key).join();
    }

    Page<Entity, EntityKey> page(String filter, int top, EntityKey start) {
        return engine.queries()
                .entities(latest(), FilterParser.parse(filter), top, start, null)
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

package io.tablerock.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.rocks.RocksStore;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.table.WriteResult;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.EntityWrite.Action;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random transactions and queries, against a sorted map that knows nothing of indexes, plans or pages. */
class ModelTest {
    private record ModelRow(long timestamp, Map<String, Object> properties) {}

    private record Change(EntityWrite write, Map<String, Object> properties) {}

    private final TreeMap<EntityKey, ModelRow> model =
            new TreeMap<>(Comparator.comparing(EntityKey::partitionKey).thenComparing(EntityKey::rowKey));
    private final List<Instant> timestamps = new ArrayList<>(List.of(Instant.EPOCH));
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2030-01-01T00:00:00Z"));
    private Instant latestTime = now.get();
    private Duration timeToLive = Duration.ZERO;
    private Random random;
    private RandomFilters samples;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("tablerock.seeds", 12));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theEngineAgreesWithTheModel(long seed) {
        random = new Random(seed);
        samples = new RandomFilters(random);
        PageLimits limits = samples.pick(List.of(PageLimits.DEFAULT, new PageLimits(Duration.ZERO, 100)));
        try (TestEngine engine = new TestEngine(openStore(), now::get, limits)) {
            for (int step = 0; step < steps(); step++) {
                if (seed % 3 > 0) {
                    changeIndexes(engine);
                }
                if (seed % 2 > 0) {
                    letTimePass(engine);
                }
                engine.store.rowsInMemory = samples.pick(List.of(0, 3, Integer.MAX_VALUE));
                transact(engine);
                query(engine);
                EntityKey key = new EntityKey(samples.pick(RandomFilters.KEYS), samples.pick(RandomFilters.KEYS));
                assertThat(engine.get(key).map(ModelTest::normalized))
                        .isEqualTo(Optional.ofNullable(model.get(key)).map(row -> entity(key, row)));
            }
            assertThat(timestamps).hasSizeGreaterThan(steps() * 15 / 100);
        }
    }

    int steps() {
        return 400;
    }

    Store openStore() {
        return RocksStore.inMemory(96 << 20);
    }

    /** Some builds are left to run beside the writes that follow. */
    private void changeIndexes(TestEngine engine) {
        String property = random.nextInt(5) == 0 ? "Timestamp" : samples.pick(RandomFilters.NAMES);
        int dice = random.nextInt(40);
        if (dice == 0 && engine.latest().record().index(property).isPresent()) {
            engine.engine
                    .tableSettings()
                    .dropIndex(TestEngine.ACCOUNT, TestEngine.NAME, property)
                    .join();
        } else if (dice < 3) {
            engine.engine
                    .tableSettings()
                    .createIndex(TestEngine.ACCOUNT, TestEngine.NAME, property)
                    .join();
        } else if (dice < 6) {
            engine.index(property);
        }
    }

    private void letTimePass(TestEngine engine) {
        // The engine cannot know how far a clock got while it had no reason to look.
        int seconds = timeToLive.isZero() || random.nextInt(20) > 0 ? 1 : -10;
        latestTime = Collections.max(List.of(latestTime, now.updateAndGet(time -> time.plusSeconds(seconds))));
        expireRows();
        if (random.nextInt(30) == 0) {
            timeToLive = Duration.ofSeconds(samples.pick(List.of(0, 10, 40, 80)));
            engine.setTimeToLive(timeToLive);
            expireRows();
        }
    }

    private void expireRows() {
        model.values().removeIf(row -> !timeToLive.isZero() && row.timestamp <= Ticks.of(latestTime.minus(timeToLive)));
    }

    private void transact(TestEngine engine) {
        String partition = samples.pick(RandomFilters.KEYS);
        List<String> rows = new ArrayList<>(RandomFilters.KEYS);
        Collections.shuffle(rows, random);
        List<Change> changes = rows.stream()
                .limit(1 + random.nextInt(3))
                .map(row -> change(new EntityKey(partition, row)))
                .toList();

        WriteResult result = engine.write(changes.stream().map(Change::write).toArray(EntityWrite[]::new));

        for (int i = 0; i < changes.size(); i++) {
            ServiceError error = expectedError(changes.get(i).write);
            if (error != null) {
                assertThat(result)
                        .isEqualTo(new WriteResult.Refused(error.failure().at(i)));
                return;
            }
        }
        long timestamp = ((WriteResult.Applied) result).timestamp();
        assertThat(Ticks.toInstant(timestamp)).isAfter(timestamps.get(timestamps.size() - 1));
        timestamps.add(Ticks.toInstant(timestamp));
        changes.forEach(change -> apply(change, timestamp));
    }

    private Change change(EntityKey key) {
        Action action = samples.pick(List.of(Action.values()));
        Map<String, Object> properties = new HashMap<>();
        RandomFilters.NAMES.stream()
                .filter(name -> action != Action.DELETE && random.nextBoolean())
                .forEach(name -> properties.put(name, samples.value()));
        long current = model.containsKey(key) ? model.get(key).timestamp : 1;
        IfMatch ifMatch = samples.pick(List.of(
                IfMatch.ANY,
                IfMatch.exactly(current),
                IfMatch.exactly(current),
                IfMatch.exactly(current - 1),
                IfMatch.exactly(Long.MAX_VALUE / 2)));
        boolean unconditional = action == Action.INSERT || (action != Action.DELETE && random.nextInt(3) > 0);
        return new Change(new EntityWrite(action, key, pack(properties), unconditional ? null : ifMatch), properties);
    }

    private ServiceError expectedError(EntityWrite write) {
        ModelRow row = model.get(write.key());
        if (write.action() == Action.INSERT) {
            return row == null ? null : ServiceError.ENTITY_ALREADY_EXISTS;
        }
        if (write.ifMatch() == null) {
            return null;
        }
        if (row == null) {
            return ServiceError.RESOURCE_NOT_FOUND;
        }
        return write.ifMatch().equals(IfMatch.ANY) || write.ifMatch().earliest() == row.timestamp
                ? null
                : ServiceError.UPDATE_CONDITION_NOT_SATISFIED;
    }

    private void apply(Change change, long timestamp) {
        ModelRow old = model.remove(change.write.key());
        Map<String, Object> properties =
                new HashMap<>(old != null && change.write.action() == Action.MERGE ? old.properties : Map.of());
        properties.putAll(change.properties);
        if (change.write.action() != Action.DELETE) {
            model.put(change.write.key(), new ModelRow(timestamp, properties));
        }
    }

    private void query(TestEngine engine) {
        RandomFilters.Sample filter = samples.filter(random.nextInt(5), timestamps);
        List<Entity> expected = new ArrayList<>();
        model.forEach((key, row) -> {
            Map<String, Object> all = new HashMap<>(row.properties);
            all.putAll(Map.of(
                    "PartitionKey",
                    key.partitionKey(),
                    "RowKey",
                    key.rowKey(),
                    "Timestamp",
                    Ticks.toInstant(row.timestamp)));
            if (filter.meaning().test(all)) {
                expected.add(entity(key, row));
            }
        });
        int top = samples.pick(List.of(1, 2, 7, 1000));
        assertThat(engine.allPages(filter.text(), top).stream().map(ModelTest::normalized))
                .as("%s, top %d", filter.text(), top)
                .containsExactlyElementsOf(expected);
    }

    private static Entity entity(EntityKey key, ModelRow row) {
        return new Entity(key, row.timestamp, pack(new TreeMap<>(row.properties)));
    }

    private static Entity normalized(Entity entity) {
        return new Entity(entity.key(), entity.timestamp(), entity.properties().mergedOver(PropertyList.EMPTY));
    }

    private static PropertyList pack(Map<String, Object> properties) {
        PropertyList.Builder packed = new PropertyList.Builder();
        properties.forEach((name, value) -> packed.add(name, RandomFilters.stored(value)));
        return packed.build();
    }
}

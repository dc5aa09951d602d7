package io.tablerock.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.table.Staging;
import io.tablerock.engine.table.WriteResult;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.Ticks;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** That expired rows stay gone and give back their space. {@link ModelTest} shows that every operation misses them. */
@Timeout(120)
class ExpiryTest {
    private static final EntityKey KEY = new EntityKey("p", "r");
    private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");
    private static final Duration HOUR = Duration.ofHours(1);

    private final AtomicReference<Instant> now = new AtomicReference<>(NOON);

    @TempDir
    Path folder;

    static Stream<Consumer<TestEngine>> aRowFoundExpiredStaysSoThroughARestartWithAnEarlierClock() {
        return Stream.of(
                engine -> assertThat(engine.get(KEY)).isEmpty(),
                engine -> assertThat(engine.allPages("", 10)).isEmpty(),
                engine -> assertThat(
                                engine.engine.surveys().stats(engine.latest()).rows())
                        .isZero(),
                engine -> assertThat(engine.write(EntityWrite.delete(KEY, IfMatch.ANY)))
                        .isEqualTo(new WriteResult.Refused(ServiceError.RESOURCE_NOT_FOUND.failure())),
                engine -> engine.setTimeToLive(Duration.ZERO),
                engine -> engine.setTimeToLive(Duration.ofDays(9)));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource
    void aRowFoundExpiredStaysSoThroughARestartWithAnEarlierClock(Consumer<TestEngine> finding) {
        try (TestEngine engine = TestEngine.onDisk(folder, now::get)) {
            engine.store.sweepsFail = true;
            engine.apply(EntityWrite.insert(KEY, TestEngine.number("old", 1)));
            engine.setTimeToLive(HOUR);
            now.set(NOON.plus(HOUR).minusSeconds(1));
            assertThat(engine.get(KEY)).isPresent();
            now.set(NOON.plus(HOUR).plusSeconds(1));
            finding.accept(engine);
        }
        now.set(NOON.minus(Duration.ofDays(30)));

        try (TestEngine engine = TestEngine.onDisk(folder, now::get)) {
            engine.store.sweepsFail = true;
            assertThat(engine.stored(StoreKeys.entities(engine.table.id()))).isEqualTo(1);
            assertThat(engine.get(KEY)).isEmpty();
            engine.apply(new EntityWrite(EntityWrite.Action.MERGE, KEY, TestEngine.number("new", 2), null));
            assertThat(engine.get(KEY).orElseThrow().properties()).isEqualTo(TestEngine.number("new", 2));
        }
    }

    @Test
    void aMergeThatWasOvertakenByTheRowsExpiryDoesNotReviveIt() {
        try (TestEngine engine = TestEngine.inMemory(now::get, PageLimits.DEFAULT)) {
            engine.store.sweepsFail = true;
            engine.apply(EntityWrite.insert(KEY, TestEngine.number("old", 1)));
            engine.setTimeToLive(HOUR);
            now.set(NOON.plus(HOUR).minusSeconds(1));
            engine.store.beforeCommit = () -> {
                engine.store.beforeCommit = () -> {};
                now.set(NOON.plus(HOUR).plusSeconds(1));
                assertThat(engine.get(KEY)).isEmpty();
            };

            engine.apply(new EntityWrite(EntityWrite.Action.MERGE, KEY, TestEngine.number("new", 2), null));

            assertThat(engine.get(KEY).orElseThrow().properties()).isEqualTo(TestEngine.number("new", 2));
        }
    }

    @Test
    void aTimestampFromTheFutureExpiresNothing() {
        try (TestEngine engine = TestEngine.inMemory(now::get, PageLimits.DEFAULT);
                Staging staging = engine.engine.accountData().staging()) {
            engine.setTimeToLive(HOUR);
            engine.apply(EntityWrite.insert(KEY, PropertyList.EMPTY));

            staging.addTable("other", TestEngine.NAME)
                    .put(new Entity(KEY, Ticks.of(NOON.plus(Duration.ofDays(999))), PropertyList.EMPTY));
            staging.publish(false);

            assertThat(engine.get(KEY)).isPresent();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void expiredRowsAndTheirEntriesAreReclaimed(boolean afterClearing) {
        try (TestEngine engine = TestEngine.inMemory(now::get, PageLimits.DEFAULT)) {
            IndexRecord index = engine.index("n");
            engine.setTimeToLive(HOUR);
            engine.fill(25, row -> TestEngine.number("n", row));
            now.set(NOON.plusSeconds(600));
            engine.apply(EntityWrite.insert(KEY, TestEngine.number("n", 1)));
            assertThat(engine.engine.surveys().rowsOlderThan(engine.latest(), 300 * Ticks.PER_SECOND))
                    .isEqualTo(2500);

            now.set(NOON.plus(HOUR).plusSeconds(1));
            if (afterClearing) {
                engine.setTimeToLive(Duration.ZERO);
                TestEngine.await(() -> engine.latest().record().expiry().isNone());
            } else {
                TestEngine.await(() -> engine.stored(StoreKeys.entities(engine.table.id())) <= 1);
            }

            assertThat(engine.stored(StoreKeys.entities(engine.table.id()))).isEqualTo(1);
            assertThat(IndexTest.entriesOf(engine, index)).isEqualTo(1);
            assertThat(engine.get(KEY)).isPresent();
        }
    }
}

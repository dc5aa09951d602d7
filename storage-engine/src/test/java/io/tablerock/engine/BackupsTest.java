package io.tablerock.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.engine.backup.RestoreOptions;
import io.tablerock.engine.backup.Restored;
import io.tablerock.engine.codec.Expiry;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.query.Explanation;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.table.Staging;
import io.tablerock.engine.table.Table;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Ticks;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a backup holds, and that nothing but a whole and sound one changes anything. */
@Timeout(120)
class BackupsTest {
    private static final KeyRange ALL_ROWS = new KeyRange(new byte[] {'E'}, new byte[] {'J'});

    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2030-01-01T12:00:00Z"));

    @Test
    void isOfOneMomentThoughWritersGoOn() throws IOException {
        try (TestEngine engine = TestEngine.inMemory(PageLimits.DEFAULT).fill(80, row -> TestEngine.number("n", row))) {
            List<Entity> before = engine.allPages("", 1000);
            ByteArrayOutputStream backup = new ByteArrayOutputStream() {
                @Override
                public synchronized void write(byte[] bytes, int offset, int length) {
                    if (size() == 0) {
                        engine.apply(EntityWrite.delete(new EntityKey("p79", "r99"), IfMatch.ANY));
                        engine.engine
                                .catalogue()
                                .truncate(TestEngine.ACCOUNT, TestEngine.NAME)
                                .join();
                        TestEngine.await(() -> engine.stored(ALL_ROWS) == 0);
                    }
                    super.write(bytes, offset, length);
                }
            };

            engine.engine.backups().write(TestEngine.ACCOUNT, backup);

            assertThat(restore(engine, backup.toByteArray())).isEqualTo(new Restored(1, 8000, 0));
            assertThat(engine.allPages("", 1000)).isEqualTo(before);
        }
    }

    @Test
    void keepsIndexesAndExpiryButNoExpiredRow() throws IOException {
        try (TestEngine source = TestEngine.inMemory(now::get, PageLimits.DEFAULT);
                TestEngine target = TestEngine.inMemory(InstantSource.fixed(now.get()), PageLimits.DEFAULT)) {
            source.store.sweepsFail = true;
            source.index("n");
            source.setTimeToLive(Duration.ofHours(1));
            source.apply(EntityWrite.insert(new EntityKey("expired", ""), TestEngine.number("n", 7)));
            now.updateAndGet(time -> time.plusSeconds(3601));
            source.fill(1, row -> TestEngine.number("n", row));

            assertThat(restore(target, backupOf(source))).isEqualTo(new Restored(1, 100, 0));

            assertThat(target.explain("n eq 7"))
                    .isEqualTo(new Explanation(Explanation.Method.INDEX, 1, false, List.of("n"), 1, 1, true));
            assertThat(target.latest().record().expiry()).isEqualTo(new Expiry(3600 * Ticks.PER_SECOND, 0));
        }
    }

    @Test
    void everyCutEveryFlippedBitAndAnythingAppendedIsRefused() {
        try (TestEngine engine = TestEngine.inMemory(PageLimits.DEFAULT)) {
            engine.apply(
                    EntityWrite.insert(new EntityKey("p", "a"), TestEngine.number("n", 1)),
                    EntityWrite.insert(new EntityKey("p", "b"), PropertyList.EMPTY));
            byte[] backup = backupOf(engine);
            Table before = engine.latest();

            for (int at = 0; at < backup.length; at++) {
                byte[] cut = Arrays.copyOf(backup, at);
                byte[] flipped = backup.clone();
                flipped[at] ^= (byte) (1 << (at % 8));
                assertThatThrownBy(() -> restore(engine, cut)).hasMessageContaining("incomplete");
                assertThatThrownBy(() -> restore(engine, flipped))
                        .isInstanceOf(ServiceException.class)
                        .hasMessageContaining("backup");
            }
            assertThatThrownBy(() -> restore(engine, Arrays.copyOf(backup, backup.length + 1)))
                    .hasMessageContaining("damaged");

            assertThat(engine.latest()).isEqualTo(before);
            TestEngine.await(() -> engine.stored(StoreKeys.RECLAIM_JOBS) == 0);
            assertThat(engine.stored(ALL_ROWS)).isEqualTo(2);
        }
    }

    @Test
    void stagedRowsOutlastTheReclaimerButNotACrash(@TempDir Path folder) {
        try (TestEngine engine = TestEngine.onDisk(folder, InstantSource.system())) {
            Staging.StagedTable staged =
                    engine.engine.accountData().staging().addTable(TestEngine.ACCOUNT, TableName.of("staged"));
            for (int i = 0; i < 10_000; i++) {
                assertThat(staged.insert(new EntityKey("p", "r" + i), PropertyList.EMPTY))
                        .isTrue();
            }
            assertThat(Stream.of("r0", "r5000", "r9999"))
                    .noneMatch(row -> staged.insert(new EntityKey("p", row), PropertyList.EMPTY));
            engine.engine
                    .catalogue()
                    .truncate(TestEngine.ACCOUNT, TestEngine.NAME)
                    .join();
            TestEngine.await(() -> engine.stored(StoreKeys.RECLAIM_JOBS) <= 1);

            assertThat(engine.stored(ALL_ROWS)).isGreaterThan(3000);
            assertThat(engine.engine
                            .catalogue()
                            .find(TestEngine.ACCOUNT, TableName.of("staged"))
                            .join())
                    .isEmpty();
        }

        try (TestEngine engine = TestEngine.onDisk(folder, InstantSource.system())) {
            TestEngine.await(() -> engine.stored(StoreKeys.RECLAIM_JOBS) == 0);
            assertThat(engine.stored(ALL_ROWS)).isZero();
        }
    }

    static byte[] backupOf(TestEngine engine) {
        ByteArrayOutputStream backup = new ByteArrayOutputStream();
        engine.engine.backups().write(TestEngine.ACCOUNT, backup);
        return backup.toByteArray();
    }

    static Restored restore(TestEngine engine, byte[] backup) throws IOException {
        return engine.engine
                .backups()
                .restore(TestEngine.ACCOUNT, new ByteArrayInputStream(backup), new RestoreOptions(null, true, false));
    }
}

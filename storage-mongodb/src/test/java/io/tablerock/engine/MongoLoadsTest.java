package io.tablerock.engine;

import static io.tablerock.engine.BackupsTest.backupOf;
import static io.tablerock.engine.BackupsTest.restore;
import static io.tablerock.engine.TestEngine.ACCOUNT;
import static io.tablerock.engine.TestEngine.await;
import static io.tablerock.engine.TestEngine.number;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.backup.Restored;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.table.Staging;
import io.tablerock.mongodb.TestCluster;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Backups, restores and first loads on a cluster. */
@EnabledIfEnvironmentVariable(named = TestCluster.VARIABLE, matches = ".+")
@Execution(ExecutionMode.CONCURRENT)
@Timeout(120)
class MongoLoadsTest {
    private static final CommitResult REFUSED = new CommitResult.Unavailable("injected");

    private final TestEngine shared =
            new TestEngine(TestCluster.open(TestCluster.newDatabase()), InstantSource.system(), PageLimits.DEFAULT);
    private final AtomicInteger commits = new AtomicInteger();

    @AfterEach
    void stop() {
        shared.close();
    }

    @Test
    void aTableMovesToTheClusterThoughACommitIsInDoubtAndComesBackTheSame() throws IOException {
        try (TestEngine source = TestEngine.inMemory(PageLimits.DEFAULT).fill(1, row -> number("n", row));
                TestEngine target = TestEngine.inMemory(PageLimits.DEFAULT)) {
            source.index("n");
            source.setTimeToLive(Duration.ofDays(1));
            List<Entity> rows = source.allPages("", 1000);
            shared.store.aroundCommit = commit -> commits.incrementAndGet() == 1
                    ? commit.get().thenApply(landed -> new CommitResult.Unknown(new IOException("injected")))
                    : commit.get();

            assertThat(restore(shared, backupOf(source))).isEqualTo(new Restored(1, 100, 0));
            assertThat(restore(target, backupOf(shared))).isEqualTo(new Restored(1, 100, 0));

            for (TestEngine copy : List.of(shared, target)) {
                assertThat(copy.allPages("", 1000)).isEqualTo(rows);
                assertThat(copy.explain("n eq 7L").indexes()).containsExactly("n");
                assertThat(copy.latest().record().expiry().timeToLive())
                        .isEqualTo(source.latest().record().expiry().timeToLive());
            }
            shared.store.estimatesFail = true;
            assertThat(shared.allPages("PartitionKey eq 'p00' and n ge 50L", 1000))
                    .isEqualTo(rows.subList(50, 100));
        }
    }

    @Test
    void aLoadReadsOnlyForRepeatedKeysAndIsReclaimedThoughGivingItUpIsRefusedAtFirst() {
        PropertyList large =
                new PropertyList.Builder().add("b", Value.of(new byte[10_000])).build();
        KeyRange everyRow = new KeyRange(new byte[] {'E'}, new byte[] {'F'});
        try (Staging staging = shared.engine.accountData().staging()) {
            Staging.StagedTable table = staging.addTable(ACCOUNT, TableName.of("loaded"));
            long getsBefore = shared.store.gets.get();
            for (int row = 0; row < 120; row++) {
                assertThat(table.insert(new EntityKey("p", "r" + row), large)).isTrue();
            }
            assertThat(table.insert(new EntityKey("p", "r0"), PropertyList.EMPTY))
                    .isFalse();
            assertThat(shared.store.gets.get() - getsBefore).isBetween(1L, 10L);
            assertThat(shared.stored(everyRow)).isPositive();
            Thread loader = Thread.currentThread();
            shared.store.aroundCommit =
                    commit -> Thread.currentThread().equals(loader) ? completedFuture(REFUSED) : commit.get();
        }
        await(() -> shared.stored(StoreKeys.RECLAIM_JOBS) == 0);
        assertThat(shared.stored(everyRow)).isZero();
    }
}

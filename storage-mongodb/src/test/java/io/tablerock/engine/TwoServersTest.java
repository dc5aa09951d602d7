package io.tablerock.engine;

import static io.tablerock.engine.TestEngine.ACCOUNT;
import static io.tablerock.engine.TestEngine.NAME;
import static io.tablerock.engine.TestEngine.await;
import static io.tablerock.engine.TestEngine.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.Staging;
import io.tablerock.engine.table.WriteResult;
import io.tablerock.mongodb.TestCluster;
import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Two engines on one database, with clocks that stand still unless a test moves them. The first is the caretaker. */
@EnabledIfEnvironmentVariable(named = TestCluster.VARIABLE, matches = ".+")
@Execution(ExecutionMode.CONCURRENT)
@Timeout(120)
class TwoServersTest {
    private static final EntityKey KEY = new EntityKey("p", "r");
    private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

    private final AtomicReference<Instant> firstClock = new AtomicReference<>(NOON);
    private final AtomicReference<Instant> secondClock = new AtomicReference<>(NOON);
    private final String uri = TestCluster.newDatabase();
    private final Store firstStore = TestCluster.open(uri);
    private final TestEngine first = new TestEngine(firstStore, firstClock::get, PageLimits.DEFAULT);
    private final TestEngine second = new TestEngine(TestCluster.open(uri), secondClock::get, PageLimits.DEFAULT);

    @AfterEach
    void stop() {
        first.close();
        second.close();
    }

    @Test
    void aChangeHoldsOnTheOtherServerAsSoonAsItReturns() {
        Catalogue one = first.engine.catalogue();
        Catalogue other = second.engine.catalogue();
        for (int round = 0; round < 5; round++) {
            List<AccessPolicy> policies = List.of(new AccessPolicy("p" + round, null, null, "r"));
            second.apply(EntityWrite.insert(KEY, PropertyList.EMPTY));
            one.update(ACCOUNT, NAME, Purpose.ADD, record -> record.withPolicies(policies))
                    .join();
            assertThat(second.latest().record().policies()).isEqualTo(policies);

            one.truncate(ACCOUNT, NAME).join();
            assertThat(second.get(KEY)).isEmpty();

            first.engine.accountData().reset(ACCOUNT);
            assertThat(other.find(ACCOUNT, NAME).join()).isEmpty();
            assertThat(second.write(EntityWrite.insert(KEY, PropertyList.EMPTY)))
                    .isEqualTo(new WriteResult.Refused(ServiceError.TABLE_NOT_FOUND.failure()));

            assertThat(one.create(ACCOUNT, NAME).join()).isTrue();
            assertThat(other.find(ACCOUNT, NAME).join()).isPresent();
        }
    }

    @Test
    void anETagNeverRepeatsWhetherTheClocksAgreeOrNot() {
        Set<Long> seen = new HashSet<>();
        for (int round = 0; round < 20; round++) {
            secondClock.set(NOON.minusSeconds(round / 10 * 3600L));
            TestEngine one = round % 2 == 0 ? first : second;
            TestEngine other = round % 2 == 0 ? second : first;
            long inserted = one.apply(EntityWrite.insert(KEY, PropertyList.EMPTY));
            long merged = other.apply(merge(KEY, round, IfMatch.exactly(inserted)));

            assertThat(merged).isGreaterThan(inserted);
            assertThat(seen.add(inserted) && seen.add(merged)).isTrue();
            assertThat(one.write(EntityWrite.delete(KEY, IfMatch.exactly(inserted))))
                    .isEqualTo(new WriteResult.Refused(ServiceError.UPDATE_CONDITION_NOT_SATISFIED.failure()));
            one.apply(EntityWrite.delete(KEY, IfMatch.exactly(merged)));
        }
    }

    @Test
    void aRowThatOneServerFoundExpiredStaysSoOnOneWhoseClockIsBehind() {
        first.setTimeToLive(Duration.ofMinutes(10));
        List<EntityKey> keys = List.of(new EntityKey("p", "read"), new EntityKey("p", "merged"));
        first.store.sweepsFail = true;
        first.apply(EntityWrite.insert(keys.get(0), number("old", 1)));
        firstClock.set(NOON.plusSeconds(60));
        first.apply(EntityWrite.insert(keys.get(1), number("old", 1)));

        firstClock.set(NOON.plusSeconds(601));
        secondClock.set(NOON.plusSeconds(596));
        assertThat(second.get(keys.get(0))).isPresent();
        assertThat(first.get(keys.get(0))).isEmpty();
        assertThat(second.get(keys.get(0))).isEmpty();

        firstClock.set(NOON.plusSeconds(661));
        secondClock.set(NOON.plusSeconds(656));
        assertThat(first.get(keys.get(1))).isEmpty();
        second.apply(merge(keys.get(1), 2, null));
        assertThat(first.get(keys.get(1)).orElseThrow().properties()).isEqualTo(number("n", 2));
    }

    @Test
    void aLongerTimeToLiveNeverPromisesARowThatWasSwept() {
        first.setTimeToLive(Duration.ofMinutes(10));
        long written = first.apply(EntityWrite.insert(KEY, PropertyList.EMPTY));
        secondClock.set(NOON.plusSeconds(599));
        firstClock.set(NOON.plusSeconds(601));
        await(() -> first.stored(StoreKeys.entities(first.table.id())) == 0);

        second.setTimeToLive(Duration.ofHours(1));

        assertThat(second.latest().record().expiry().expiredThrough()).isGreaterThanOrEqualTo(written);
    }

    @Test
    void anIndexThatIsBuiltWhileBothWriteHasExactlyTheRowsEntries() {
        first.fill(10, row -> number("n", -1));
        AtomicBoolean isBuilt = new AtomicBoolean();
        List<CompletableFuture<Void>> writers = Stream.of(first, second)
                .map(server -> CompletableFuture.runAsync(
                        () -> {
                            for (int i = 0; !isBuilt.get(); i++) {
                                server.apply(merge(new EntityKey("p0" + i % 10, "r" + (10 + i % 97)), i % 3, null));
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        IndexRecord index = second.index("n");
        isBuilt.set(true);
        writers.forEach(CompletableFuture::join);

        List<Entity> all = first.allPages("n ge -1L or n lt 0L or RowKey ne ''", 1000);
        for (long value = -1; value < 3; value++) {
            long wanted = value;
            assertThat(first.explain("n eq " + value + "L").indexes()).containsExactly("n");
            assertThat(first.allPages("n eq " + value + "L", 1000))
                    .isNotEmpty()
                    .isEqualTo(all.stream()
                            .filter(row -> TestEngine.numberOf(row) == wanted)
                            .toList());
        }
        assertThat(first.stored(StoreKeys.index(index.id()))).isEqualTo(all.size() + 1); // And its progress.
    }

    @Test
    void theWorkOfADeadCaretakerIsTakenUpAndItsLoadIsGivenUp() {
        TableName loaded = TableName.of("loaded");
        first.fill(1, row -> number("n", row));
        try (Staging staging = first.engine.accountData().staging()) {
            Staging.StagedTable table = staging.addTable(ACCOUNT, loaded);
            fill(table, "before");
            KeyRange everyRow = new KeyRange(new byte[] {'E'}, new byte[] {'F'});
            await(() -> second.stored(everyRow) > 100);
            first.store.purgesFail = true;
            first.engine.catalogue().delete(ACCOUNT, NAME).join();

            TestCluster.whileSilent(
                    firstStore,
                    () -> await(() -> second.stored(everyRow) + second.stored(StoreKeys.RECLAIM_JOBS) == 0));

            assertThatThrownBy(() -> {
                        fill(table, "after");
                        staging.publish(false);
                    })
                    .isInstanceOf(ServiceException.class);
            assertThat(second.stored(everyRow)).isZero();
            assertThat(second.engine.catalogue().find(ACCOUNT, loaded).join()).isEmpty();
        }
    }

    @Test
    void aLoadOnALivingServerOutlastsTheReclaimingOfOthers() {
        try (Staging staging = second.engine.accountData().staging()) {
            fill(staging.addTable(ACCOUNT, NAME), "p");
            first.engine.catalogue().delete(ACCOUNT, NAME).join();
            await(() -> first.store
                    .get(StoreKeys.reclaimJob(first.table.id()))
                    .join()
                    .isEmpty());
            staging.publish(false);
        }
        assertThat(first.allPages("PartitionKey eq 'p'", 1000)).hasSize(40);
    }

    /** With more than one commit holds. */
    private static void fill(Staging.StagedTable table, String partition) {
        PropertyList large =
                new PropertyList.Builder().add("b", Value.of(new byte[30_000])).build();
        IntStream.range(0, 40).forEach(row -> table.insert(new EntityKey(partition, "r" + row), large));
    }

    private static EntityWrite merge(EntityKey key, long value, IfMatch ifMatch) {
        return new EntityWrite(EntityWrite.Action.MERGE, key, number("n", value), ifMatch);
    }
}

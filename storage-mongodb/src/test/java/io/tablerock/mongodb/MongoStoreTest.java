package io.tablerock.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreContract;
import io.tablerock.engine.store.View;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.bson.BsonTimestamp;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = TestCluster.VARIABLE, matches = ".+")
@Timeout(120)
class MongoStoreTest extends StoreContract {
    private static String uri;

    @BeforeAll
    static void makeDatabase() {
        uri = TestCluster.newDatabase();
        TestCluster.move(uri, "g\177", "h");
    }

    @Override
    protected Store open() {
        Store opened = TestCluster.open(uri);
        opened.purge(new KeyRange(new byte[] {'a'}, new byte[] {'z'}));
        return opened;
    }

    @Test
    void aWriteThatWasHeldUpOnItsWayIsRefusedOnceTheStoreHasSettled() {
        commit(put("b", Condition.ABSENT, 1, "old"));
        BsonTimestamp deadline = ((MongoStore) store).membership.deadline();
        store.settle().join();

        try (Cluster paused = new Cluster(new MongoLocation(uri))) {
            for (Consumer<Writes> late : List.<Consumer<Writes>>of(
                    writes -> writes.insert(putOf("c")),
                    writes -> writes.replace(Layout.at(key("b")), putOf("b"), false),
                    writes -> writes.replace(Layout.at(key("c")), putOf("c"), true),
                    writes -> writes.delete(Layout.at(key("b"))))) {
                try (Writes writes = new Writes(paused, () -> deadline)) {
                    late.accept(writes);
                    assertThatThrownBy(writes::commit).isInstanceOf(Writes.Lost.class);
                }
            }
        }
        assertThat(contents()).containsExactly("b=old@1");
    }

    @Test
    void aTransactionThatWasLeftOpenCannotLandOnceTheStoreHasSettled() {
        try (Cluster paused = new Cluster(new MongoLocation(uri));
                Writes writes = leftOpen(paused)) {
            store.settle().join();

            assertThatThrownBy(writes::commit).isInstanceOf(Writes.Lost.class);
        }
        assertThat(contents()).isEmpty();
    }

    @Test
    @Timeout(45) // MongoDB itself would abort it after a minute.
    void theRowsThatADeadServerHadLockedAreFreed() {
        try (Cluster dead = new Cluster(new MongoLocation(uri));
                Writes writes = leftOpen(dead)) {
            assertThat(commit(put("b", Condition.ABSENT, 2, "living"))).isEqualTo(CommitResult.COMMITTED);
        }
    }

    @Test
    void aCommitOfLargeDerivedValuesLandsWholeThoughItIsSentInParts() {
        IntStream.range(0, 10)
                .forEach(i -> commit(new Mutation.Put(key("m" + i), Condition.ABSENT, 1, new byte[1 << 20])));

        assertThat(commit(IntStream.range(0, 10)
                        .mapToObj(i -> key("m" + i))
                        .map(key -> new Mutation.Derive(
                                key,
                                Condition.version(1),
                                found -> List.of(new Mutation.Put(
                                        key,
                                        Condition.NONE,
                                        2,
                                        found.orElseThrow().value()))))
                        .toArray(Mutation[]::new)))
                .isEqualTo(CommitResult.COMMITTED);
        try (View view = store.view()) {
            List<Long> versions = new ArrayList<>();
            view.scan(new KeyRange(key("m"), key("n")), row -> versions.add(row.version()));
            assertThat(versions).hasSize(10).containsOnly(2L);
            assertThat(view.approximateBytes(new KeyRange(key("m"), key("n")))).isBetween(10L << 20, 11L << 20);
        }
    }

    @Test
    void noTwoServersDrawTheSameVersionAndALaterOneStartsAboveThem() {
        long drawn;
        try (Store other = TestCluster.open(uri)) {
            long least = Math.max(store.versionFloor(), other.versionFloor()) + 1;
            assertThat(LongStream.range(least, least + 1000).map(store::ownVersion))
                    .doesNotContainAnyElementsOf(LongStream.range(least, least + 1000)
                            .mapToObj(other::ownVersion)
                            .toList());
            drawn = other.ownVersion(least + 1_000_000);
        }
        try (Store later = TestCluster.open(uri)) {
            assertThat(later.ownVersion(0)).isGreaterThan(drawn);
            assertThat(later.isOrphan(drawn)).isTrue();
            assertThat(later.isOrphan(store.ownVersion(0))).isFalse();
        }
    }

    @Test
    void aServerWaitsOutOnlyTheLeasesOfOthers() {
        Timing endless = new Timing(Duration.ofHours(1), 3600, Duration.ofHours(1));
        String own = TestCluster.newUri();
        try (Store holder = MongoStore.open(new MongoLocation(own), endless, InstantSource.system())) {
            for (int version = 1; version < 20; version++) {
                CompletableFuture<?> racing = holder.getLeased(key("b"));
                holder.commit(List.of(put("b", Condition.NONE, version, ""))).join();
                racing.join();
                assertThat(holder.getLeased(key("b")).join().orElseThrow().version())
                        .isEqualTo(version);
            }
        }
    }

    @Test
    void aRecordThatTwoServersHaveLeasedIsStaleOnNeitherWhoeverChangesIt() {
        try (Store other = TestCluster.open(uri)) {
            for (int version = 1; version < 9; version++) {
                (version % 2 == 0 ? store : other)
                        .commit(List.of(put("b", Condition.NONE, version, "")))
                        .join();
                for (Store reader : version % 4 < 2 ? List.of(store, other) : List.of(other, store)) {
                    assertThat(reader.getLeased(key("b")).join().orElseThrow().version())
                            .isEqualTo(version);
                }
            }
        }
    }

    /** A transaction that has written the key {@code b} in time, and has not been committed. */
    private Writes leftOpen(Cluster cluster) {
        Writes writes = new Writes(cluster, () -> new BsonTimestamp(Integer.MAX_VALUE, 0));
        writes.insert(new Mutation.Put(key("b"), Condition.NONE, 1, new byte[3 << 20]));
        writes.insert(putOf("c"));
        return writes;
    }

    private static Mutation.Put putOf(String name) {
        return (Mutation.Put) put(name, Condition.NONE, 2, "late");
    }
}

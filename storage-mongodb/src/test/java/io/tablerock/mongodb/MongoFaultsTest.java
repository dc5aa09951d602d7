package io.tablerock.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoException;
import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** What a store says when MongoDB's answer, or its own clock, cannot be trusted. */
@EnabledIfEnvironmentVariable(named = TestCluster.VARIABLE, matches = ".+")
@Timeout(120)
class MongoFaultsTest {
    private static final Document NO_MAJORITY =
            new Document("writeConcernError", new Document("code", 100).append("errmsg", "injected"));
    private static final int LOCK_TIMEOUT = 24;
    private static final int NO_SUCH_TRANSACTION = 251;

    private final String uri = TestCluster.newUri();

    @Test
    void aCommitIsInDoubtUnlessMongoDbSaysThatItWasAborted() {
        try (Store store = TestCluster.open(uri)) {
            failOnce("insert", NO_MAJORITY);
            assertThat(insert(store, "a")).isInstanceOf(CommitResult.Unknown.class);

            failOnce("commitTransaction", NO_MAJORITY);
            assertThat(insert(store, "b", "c")).isInstanceOf(CommitResult.Unknown.class);

            failOnce("commitTransaction", transientError(LOCK_TIMEOUT));
            assertThat(insert(store, "d", "e")).isInstanceOf(CommitResult.Unknown.class);

            failOnce("commitTransaction", transientError(NO_SUCH_TRANSACTION));
            assertThat(insert(store, "f", "g")).isEqualTo(CommitResult.COMMITTED);
            assertThat(store.usage().writeFailures()).isEqualTo(3);
        }
    }

    @Test
    void aServerWhoseClockIsOffNeitherStartsNorServes() {
        AtomicLong secondsAhead = new AtomicLong(3600);
        InstantSource clock = () -> Instant.now().plusSeconds(secondsAhead.get());
        assertThatThrownBy(() -> TestCluster.open(uri, clock))
                .isInstanceOf(StoreException.class)
                .hasMessageContaining("clocks");

        secondsAhead.set(0);
        try (Store store = TestCluster.open(uri, clock)) {
            secondsAhead.set(-3600);
            assertThat(insert(store, "a")).isInstanceOf(CommitResult.Unavailable.class);
            secondsAhead.set(3);
            assertThat(insert(store, "a")).isEqualTo(CommitResult.COMMITTED);

            secondsAhead.set(3600);
            assertThat(insert(store, "b")).isInstanceOf(CommitResult.Unavailable.class);
            assertThatThrownBy(() -> store.get(key("a")).join()).hasCauseInstanceOf(StoreException.Unreachable.class);
            secondsAhead.set(0);
            assertThat(store.trouble().orElseThrow().reason()).contains("clocks");
            LocalCluster.await(() -> !store.isCaretaker());
        }
    }

    /** Only for the clients of this test's database. */
    private void failOnce(String command, Document failure) {
        try (Cluster cluster = new Cluster(new MongoLocation(uri))) {
            Document data = new Document(failure)
                    .append("failCommands", List.of(command))
                    .append("appName", cluster.applicationName);
            cluster.admin()
                    .runCommand(new Document("configureFailPoint", "failCommand")
                            .append("mode", new Document("times", 1))
                            .append("data", data));
        }
    }

    private static Document transientError(int code) {
        return new Document("errorCode", code)
                .append("errorLabels", List.of(MongoException.TRANSIENT_TRANSACTION_ERROR_LABEL));
    }

    private static CommitResult insert(Store store, String... names) {
        List<Mutation> puts = Stream.of(names)
                .<Mutation>map(name -> new Mutation.Put(key(name), Condition.ABSENT, 1, new byte[0]))
                .toList();
        return store.commit(puts, Purpose.ADD).join();
    }

    private static byte[] key(String name) {
        return (name + "\0").getBytes(UTF_8);
    }
}

package io.tablerock.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** What a store answers from a primary that cannot show that it is still the primary. */
@EnabledIfEnvironmentVariable(named = LocalCluster.PROGRAMS_VARIABLE, matches = ".+")
@Timeout(180)
class MongoFreshnessTest {
    private static final byte[] KEY = "Ep\0r".getBytes(UTF_8);
    private static final byte[] RECORD = "Ep\0leased".getBytes(UTF_8);
    private static final KeyRange PARTITION = new KeyRange("Ep\0".getBytes(UTF_8), "Ep\1".getBytes(UTF_8));
    private static final KeyRange TABLE = new KeyRange(new byte[] {'E'}, new byte[] {'F'});

    @Test
    void nothingByDefaultAndOnlyClientsReadsIfTheUriSaysMajority(@TempDir Path folder) throws InterruptedException {
        try (LocalCluster cluster = new LocalCluster(folder, 3, 1)) {
            String uri = cluster.uri() + "?timeoutMS=60000";
            try (Store strict = TestCluster.open(uri);
                    Store relaxed = TestCluster.open(uri + "&readConcernLevel=majority")) {
                // Heartbeats stay on the other shard, and so go on.
                String shard = TestCluster.move(uri, "E", "F");
                strict.commit(List.of(
                                new Mutation.Put(KEY, Condition.NONE, 1, KEY),
                                new Mutation.Put(RECORD, Condition.NONE, 1, KEY)))
                        .join();
                relaxed.getLeased(RECORD).join();
                cluster.setReplicating(shard, false);
                Thread.sleep(500); // The lease runs out.

                Map<String, CompletableFuture<?>> waiting = Map.of(
                        "a point read", strict.get(KEY),
                        "a page of a partition", page(strict, List.of(PARTITION)),
                        "a page of a table", page(strict, List.of(TABLE)),
                        "a view of everything", page(relaxed, List.of()),
                        "a lease", relaxed.getLeased(RECORD),
                        "a failed condition", relaxed.commit(List.of(new Mutation.Check(KEY, Condition.version(2)))));
                assertThat(relaxed.get(KEY).join()).isPresent();
                Thread.sleep(1000);
                waiting.forEach((what, answer) -> assertThat(answer).as(what).isNotDone());

                cluster.setReplicating(shard, true);
                waiting.values().forEach(CompletableFuture::join);
            }
        }
    }

    private static CompletableFuture<?> page(Store store, List<KeyRange> ranges) {
        View view = store.view();
        return view.prepare(ranges, 10).whenComplete((done, failure) -> view.close());
    }
}

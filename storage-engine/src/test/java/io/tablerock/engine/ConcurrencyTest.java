package io.tablerock.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.table.WriteResult;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.EntityWrite.Action;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.PropertyCursor;
import io.tablerock.protocol.model.PropertyList;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConcurrencyTest {
    private static final int THREADS = 8;
    private static final int ROUNDS = 100;
    private static final EntityKey HOT = new EntityKey("p", "hot");

    private TestEngine engine;

    @BeforeEach
    void open(@TempDir Path folder) {
        engine = TestEngine.onDisk(folder, InstantSource.system());
    }

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void ifMatchWritersLoseNoUpdate() throws Exception {
        engine.apply(EntityWrite.insert(HOT, TestEngine.number("n", 0)));

        inParallel((thread, round) -> {
            WriteResult result;
            do {
                Entity read = engine.get(HOT).orElseThrow();
                result = engine.write(new EntityWrite(
                        Action.REPLACE,
                        HOT,
                        TestEngine.number("n", TestEngine.numberOf(read) + 1),
                        IfMatch.exactly(read.timestamp())));
            } while (result instanceof WriteResult.Refused);
        });

        assertThat(TestEngine.numberOf(engine.get(HOT).orElseThrow())).isEqualTo(THREADS * ROUNDS);
    }

    @ParameterizedTest
    @EnumSource(names = {"REPLACE", "MERGE"})
    void upsertsOfOneRowAllSucceedAndTheLatestTimestampWins(Action action) throws Exception {
        Set<Long> timestamps = ConcurrentHashMap.newKeySet();

        inParallel((thread, round) -> timestamps.add(
                engine.apply(new EntityWrite(action, HOT, TestEngine.number("by" + thread, round), null))));

        Entity last = engine.get(HOT).orElseThrow();
        assertThat(timestamps).hasSize(THREADS * ROUNDS);
        assertThat(last.timestamp()).isEqualTo(Collections.max(timestamps));
        List<Long> rounds = new ArrayList<>();
        for (PropertyCursor property = last.properties().cursor(); property.next(); ) {
            rounds.add(property.number());
        }
        assertThat(rounds).hasSize(action == Action.MERGE ? THREADS : 1).containsOnly(ROUNDS - 1L);
    }

    @Test
    void readersNeverSeePartOfATransaction() throws Exception {
        BiConsumer<Integer, Integer> writeAll = (thread, round) -> engine.apply(IntStream.range(0, 50)
                .mapToObj(row -> new EntityWrite(
                        Action.REPLACE,
                        new EntityKey("p", "r" + row),
                        TestEngine.number("n", thread * 1000L + round),
                        null))
                .toArray(EntityWrite[]::new));
        writeAll.accept(0, -1);

        inParallel((thread, round) -> {
            if (thread % 2 == 0) {
                writeAll.accept(thread, round);
            } else {
                List<Long> seen = engine.page("", 1000, null).items().stream()
                        .map(TestEngine::numberOf)
                        .toList();
                assertThat(seen).hasSize(50).containsOnly(seen.get(0));
            }
        });
    }

    @Test
    void changingATablesPoliciesFailsNoWrite() throws Exception {
        inParallel((thread, round) -> {
            if (thread == 0) {
                engine.engine
                        .catalogue()
                        .update(
                                TestEngine.ACCOUNT,
                                TestEngine.NAME,
                                Purpose.ADD,
                                record -> record.withPolicies(List.of()))
                        .join();
            } else {
                engine.apply(EntityWrite.insert(new EntityKey("p" + thread, "r" + round), PropertyList.EMPTY));
            }
        });

        assertThat(engine.allPages("", 1000)).hasSize((THREADS - 1) * ROUNDS);
    }

    private static void inParallel(BiConsumer<Integer, Integer> work) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            List<Callable<Object>> tasks = IntStream.range(0, THREADS)
                    .mapToObj(thread -> Executors.callable(
                            () -> IntStream.range(0, ROUNDS).forEach(round -> work.accept(thread, round))))
                    .toList();
            for (Future<Object> task : threads.invokeAll(tasks)) {
                task.get();
            }
        } finally {
            threads.shutdown();
        }
    }
}

package io.tablerock.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.engine.query.Explanation;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.rocks.RocksStore;
import io.tablerock.engine.store.StoreException;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A scan on several cores finds the rows of a scan on one, in the same order. */
class ParallelScanTest {
    private static final int ROWS = 40_000;

    @TempDir
    static Path folder;

    @BeforeAll
    static void fill() {
        try (TestEngine engine = TestEngine.onDisk(folder, InstantSource.system())) {
            Random random = new Random(8);
            engine.fill(ROWS / 100, row -> {
                byte[] noise = new byte[100];
                random.nextBytes(noise);
                return new PropertyList.Builder()
                        .add("n", Value.of(row))
                        .add("dice", Value.of(random.nextInt(10_000)))
                        .add("noise", Value.of(noise))
                        .build();
            });
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            dice eq 7                                             | 1000 | 5000 | 4194304
            dice lt 400                                           | 1000 | 5000 | 4194304
            dice lt 30                                            | 50   | 5000 | 4194304
            dice lt 100                                           | 1000 | 5000 | 3000
            dice lt 20                                            | 1000 | 1    | 4194304
            n ge 30000 and n lt 33000 or n eq 39999               | 1000 | 5000 | 4194304
            (PartitionKey lt 'p15' or PartitionKey gt 'p3') and RowKey ne 'r07' and dice lt 50 | 1000 | 5000 | 4194304
            """)
    void widthChangesNoAnswer(String filter, int top, int pageMillis, int pageBytes) {
        List<Entity> expected;
        try (TestEngine engine = open(new PageLimits(Duration.ofSeconds(5), 1 << 22, 1))) {
            expected = engine.allPages(filter, 1000);
            assertThat(expected).isNotEmpty();
            assertThat(engine.store.splits).hasValue(0);
        }
        try (TestEngine engine = open(new PageLimits(Duration.ofMillis(pageMillis), pageBytes, 4))) {
            // Early slices end after a few rows on any machine, which gives the scan every chance to split.
            engine.store.onRow = () -> {
                long visited = engine.store.rowsVisited.get();
                if (visited < 3000 && visited % 100 == 0) {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(4));
                }
            };
            assertThat(engine.allPages(filter, top)).isEqualTo(expected);
            // A page of a millisecond may be over before its first piece is cut.
            assertThat(engine.store.splits.get() > 0 || pageMillis == 1).isTrue();
        }
    }

    @Test
    void aPageThatRunsOutOfTimeKeepsWhatItsFirstPieceHasRead() {
        try (TestEngine engine = open(new PageLimits(Duration.ofSeconds(1), 1 << 22, 2))) {
            engine.store.onRow = () -> {
                if (engine.store.rowsVisited.get() > 1000) {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
                }
            };

            engine.page("n lt 0", 1000, null);

            // Two pieces share the reading, and the second one's is in vain.
            assertThat(engine.engine.queries().rowsScanned()).isGreaterThan(engine.store.rowsVisited.get() / 4);
        }
    }

    @Test
    void allPiecesReadOneViewAndEachRowOnce() {
        try (TestEngine engine = open(new PageLimits(Duration.ofMinutes(1), 1 << 22, 4))) {
            EntityKey last = new EntityKey("p99", "zz");
            Set<Thread> threads = ConcurrentHashMap.newKeySet();
            AtomicBoolean written = new AtomicBoolean();
            engine.store.onRow = () -> {
                threads.add(Thread.currentThread());
                if (!written.getAndSet(true)) {
                    engine.apply(EntityWrite.insert(last, TestEngine.number("n", -1)));
                }
            };

            Explanation explanation = engine.explain("n lt 0");
            engine.apply(EntityWrite.delete(last, IfMatch.ANY));

            assertThat(explanation.rowsReturned()).isZero();
            assertThat(explanation.rowsScanned()).isEqualTo(ROWS);
            assertThat(engine.store.splits.get()).isGreaterThan(4);
            assertThat(threads)
                    .filteredOn(thread -> thread.getName().contains("parallel"))
                    .hasSizeGreaterThan(1);
        }
    }

    @Test
    @Timeout(60)
    void aPieceThatFailsFailsThePageAndLeavesNoViewOpen() {
        try (TestEngine engine = open(new PageLimits(Duration.ofMinutes(1), 1 << 22, 4))) {
            engine.store.onRow = () -> {
                if (engine.store.rowsVisited.get() > ROWS / 2) {
                    throw new StoreException("injected");
                }
            };

            assertThatThrownBy(() -> engine.page("n lt 0", 1000, null)).hasRootCauseMessage("injected");
        }
    }

    private static TestEngine open(PageLimits limits) {
        return new TestEngine(RocksStore.open(folder, 48 << 20), InstantSource.system(), limits);
    }
}

package io.tablerock.engine;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.query.Explanation;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.table.Table;
import io.tablerock.protocol.filter.FilterParser;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What indexes cost, and how they are built and dropped. {@link ModelTest} shows that they change no answer. */
@Timeout(120)
class IndexTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            customer eq 7                                          | customer     | 20    | 20
            customer eq 7L or customer eq 9                        | customer     | 20    | 20
            half eq 1                                              | half         | 6000  | 6000
            half eq 1 and n lt 9999                                | half         | 4999  | 6000
            half eq 1 and customer eq 7                            | customer     | 20    | 20
            half eq 1 and n ge 100 and n lt 150                    | n            | 25    | 50
            customer eq 7 or n eq 7 or n eq 8                      | customer n   | 21    | 21
            half eq 1 and (PartitionKey eq 'p03' or PartitionKey eq 'p90') | half | 100   | 100
            n lt 10000                                             | n            | 10000 | 10000
            n le 10000                                             |              | 10001 | 12000
            not (customer ne 7)                                    |              | 20    | 12000
            customer eq 7 or other eq 1                            |              | 20    | 12000
            PartitionKey eq 'p00' and RowKey eq 'r01' and half eq 1 |             | 1     | 1
            """)
    void aQueryReadsOnlyTheRowsThatItsBestIndexNames(String filter, String indexes, long returned, long scanned) {
        try (TestEngine engine = TestEngine.inMemory(new PageLimits(Duration.ofMinutes(1), 1 << 22, 1))) {
            Stream.of("n", "customer", "half").forEach(engine::index);
            engine.fill(120, IndexTest::row);

            Explanation explanation = engine.explain(filter);

            assertThat(String.join(" ", explanation.indexes())).isEqualTo(requireNonNullElse(indexes, ""));
            assertThat(explanation.rowsReturned()).isEqualTo(returned);
            assertThat(explanation.rowsScanned()).isEqualTo(scanned);
        }
    }

    @Test
    void largeRowsAreFetchedAFewAtATimeHoweverSmallTheFirstWere() {
        try (TestEngine engine = TestEngine.inMemory(PageLimits.DEFAULT)) {
            engine.index("k");
            engine.fill(
                    1,
                    row -> new PropertyList.Builder()
                            .add("k", Value.of(1))
                            .add("b", Value.of(new byte[row < 40 ? 1 : 60_000]))
                            .build());

            assertThat(engine.page("k eq 1", 41, null).items()).hasSize(41);
            assertThat(engine.store.fetchedBytes.get()).isBetween(60_000L, 400_000L);
        }
    }

    @Test
    void longValuesThatBeginAlikeAreToldApart() {
        try (TestEngine engine = TestEngine.inMemory(PageLimits.DEFAULT)) {
            engine.index("s");
            String stem = "\0é".repeat(42);
            List<String> values = Stream.of("", "a", "ab", "ab\0", "abc", "abd", "b")
                    .map(end -> stem + end)
                    .toList();
            engine.fill(
                    1,
                    row -> new PropertyList.Builder()
                            .add("s", Value.of(values.get(row % values.size())))
                            .build());

            for (String value : values) {
                for (String operator : List.of("eq", "ne", "gt", "ge", "lt", "le")) {
                    String filter = "s " + operator + " '" + value + "'";
                    assertThat(engine.explain(filter).indexes()).containsExactly("s");
                    assertThat(engine.allPages(filter, 7)).isEqualTo(engine.allPages(filter + " or absent eq 1", 1000));
                }
            }
        }
    }

    @Test
    void aBuildKeepsUpWithWritersAndGoesOnAfterARestart(@TempDir Path folder) {
        long passed;
        try (TestEngine engine =
                TestEngine.onDisk(folder, InstantSource.system()).fill(60, IndexTest::row)) {
            // Between the builder's look at a row and its commit, the row changes.
            engine.store.onRow = () -> {
                int visited = (int) engine.store.rowsVisited.get();
                EntityKey key = new EntityKey("p%02d".formatted((visited - 1) / 100), "r00");
                if (visited % 200 == 0) {
                    engine.apply(EntityWrite.delete(key, IfMatch.ANY));
                } else if (visited % 100 == 0) {
                    engine.apply(new EntityWrite(EntityWrite.Action.MERGE, key, TestEngine.number("n", -1), null));
                } else if (visited > 3000) {
                    throw new StoreException("injected");
                }
            };
            engine.engine
                    .tableSettings()
                    .createIndex(TestEngine.ACCOUNT, TestEngine.NAME, "n")
                    .join();
            TestEngine.await(() -> engine.store.rowsVisited.get() > 3000);
            engine.store.onRow = () -> {};
            assertThat(engine.explain("n eq -1").indexes()).isEmpty();
            passed = engine.engine.surveys().indexes(engine.latest()).get(0).rowsPassed();
            assertThat(passed).isEqualTo(3000);
        }

        try (TestEngine engine = TestEngine.onDisk(folder, InstantSource.system())) {
            TestEngine.await(() -> engine.latest().record().indexes().get(0).ready());

            assertThat(engine.store.rowsVisited.get()).isLessThan(6000 - passed + 100);
            assertThat(entriesOf(engine, engine.index("n"))).isEqualTo(6000 - 15);
            assertThat(engine.explain("n eq -1"))
                    .extracting(Explanation::rowsScanned, Explanation::rowsReturned)
                    .containsOnly(15L);
        }
    }

    @Test
    void aBuildEndsThoughRowsKeepArrivingBehindIt() {
        try (TestEngine engine = TestEngine.inMemory(PageLimits.DEFAULT).fill(1, IndexTest::row)) {
            engine.store.onRow = () -> engine.apply(
                    EntityWrite.insert(new EntityKey("z", "%09d".formatted(engine.store.rowsVisited.get())), row(0)));

            IndexRecord index = engine.index("n");

            assertThat(entriesOf(engine, index)).isEqualTo(engine.stored(StoreKeys.entities(engine.table.id())));
        }
    }

    @Test
    void entriesGoWithTheirIndexAndWithTheirRows() {
        try (TestEngine engine = TestEngine.inMemory(PageLimits.DEFAULT).fill(2, IndexTest::row)) {
            IndexRecord dropped = engine.index("n");
            IndexRecord truncated = engine.index("half");

            engine.engine
                    .tableSettings()
                    .dropIndex(TestEngine.ACCOUNT, TestEngine.NAME, "n")
                    .join();
            TestEngine.await(() -> engine.stored(StoreKeys.index(dropped.id())) == 0);
            assertThat(entriesOf(engine, truncated)).isEqualTo(200);

            engine.engine
                    .catalogue()
                    .truncate(TestEngine.ACCOUNT, TestEngine.NAME)
                    .join();
            engine.fill(1, IndexTest::row);
            TestEngine.await(() -> engine.stored(StoreKeys.index(truncated.id())) == 0);
            assertThat(engine.explain("half eq 1"))
                    .extracting(Explanation::rowsScanned, Explanation::rowsReturned)
                    .containsOnly(50L);
        }
    }

    @Test
    void aQueryPlannedOnAnIndexThatIsGoneStillFindsItsRows() {
        try (TestEngine engine = TestEngine.inMemory(PageLimits.DEFAULT).fill(1, IndexTest::row)) {
            IndexRecord index = engine.index("half");
            Table stale = engine.latest();
            engine.engine
                    .tableSettings()
                    .dropIndex(TestEngine.ACCOUNT, TestEngine.NAME, "half")
                    .join();
            TestEngine.await(() -> engine.stored(StoreKeys.index(index.id())) == 0);

            assertThat(engine.engine
                            .queries()
                            .entities(stale, FilterParser.parse("half eq 1"), 1000, null, null)
                            .join()
                            .orElseThrow()
                            .items())
                    .hasSize(50);
        }
    }

    static long entriesOf(TestEngine engine, IndexRecord index) {
        return engine.stored(StoreKeys.indexEntries(index.id()));
    }

    private static PropertyList row(int number) {
        return new PropertyList.Builder()
                .add("n", Value.of(number))
                .add("customer", Value.of(number % 600))
                .add("half", Value.of(number % 2))
                .build();
    }
}

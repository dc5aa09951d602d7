package io.tablerock.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.query.Explanation;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.Page;
import io.tablerock.protocol.model.Ticks;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How many rows queries visit, and where their pages end, in a table of 100 partitions of 100 rows. */
class QueryCostTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            PartitionKey eq 'p50' and RowKey eq 'r50'                                      | 1   | 1
            RowKey ge 'r20' and 'p50' eq PartitionKey and RowKey lt 'r40'                  | 20  | 20
            PartitionKey eq 'p50' and n lt 10                                              | 10  | 100
            PartitionKey ge 'p50' and PartitionKey le 'p50' and RowKey gt 'r97'            | 2   | 2
            PartitionKey gt 'p97'                                                          | 200 | 200
            not (PartitionKey ge 'p01')                                                    | 100 | 100
            (PartitionKey eq 'p01' or PartitionKey eq 'p98') and RowKey le 'r04'           | 10  | 10
            PartitionKey eq 'p98' and RowKey gt 'r89' or PartitionKey gt 'p98'             | 110 | 110
            PartitionKey eq 'p01' and PartitionKey eq 'p02'                                | 0   | 0
            false                                                                          | 0   | 0
            PartitionKey eq 'p50' and not (RowKey ge 'r05' and RowKey le 'r94')            | 10  | 10
            not (PartitionKey ne 'p03' and PartitionKey ne 'p77' or RowKey ne 'r01')       | 2   | 2
            RowKey eq 'r50'                                                                | 100 | 299
            PartitionKey ge 'p90' and (RowKey lt 'r02' or RowKey ge 'r98')                 | 40  | 50
            n eq 5                                                                         | 100 | 10000
            """)
    void keyConditionsBecomeSeeks(String filter, int matches, long visitedMax) {
        try (TestEngine engine = loaded(PageLimits.DEFAULT)) {
            assertThat(engine.allPages(filter, 1000)).hasSize(matches);
            // A scan that yields its thread visits again the row that it stopped at.
            assertThat(engine.store.rowsVisited.get()).isBetween(visitedMax, visitedMax + 2 + visitedMax / 25);
            assertThat(engine.explain(filter).rowsScanned()).isBetween(visitedMax, visitedMax + visitedMax / 50);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHundredKeyPairsAreAHundredSeeks(boolean inOnePartition) {
        String pairs = IntStream.range(0, 100)
                .mapToObj(i -> "(PartitionKey eq 'p%02d' and RowKey eq 'r%02d')"
                        .formatted(inOnePartition ? 7 : i, 37 * i % 100))
                .collect(Collectors.joining(" or "));
        try (TestEngine engine = loaded(PageLimits.DEFAULT)) {
            assertThat(engine.explain(pairs + " or " + pairs))
                    .isEqualTo(new Explanation(Explanation.Method.POINTS, 100, false, List.of(), 100, 100, true));
        }
    }

    @Test
    void manySetsOfRowKeysThatOverlapAreStillAnsweredExactly() {
        String staircase = IntStream.range(0, 3000)
                .mapToObj(i -> "PartitionKey ge 'p%02d%d' and RowKey eq 'r%02d'".formatted(i % 100, i, i))
                .collect(Collectors.joining(" or "));
        try (TestEngine engine = loaded(PageLimits.DEFAULT)) {
            assertThat(engine.allPages(staircase, 1000)).hasSize(99 * 100 / 2);
        }
    }

    @Test
    void aFullPageDoesNotSearchTheTableForItsNextMatch() {
        try (TestEngine engine = loaded(PageLimits.DEFAULT)) {
            Page<Entity, EntityKey> page = engine.page(
                    "n eq 0 and RowKey eq 'r00' and Timestamp le datetime'"
                            + Ticks.format(engine.get(new EntityKey("p00", "r00"))
                                    .orElseThrow()
                                    .timestamp()) + "'",
                    1,
                    null);

            assertThat(page.items()).hasSize(1);
            assertThat(engine.store.rowsVisited.get()).isLessThan(1100);
        }
    }

    @Test
    void aPageOutOfTimeIsEmptyButMovesOn() {
        try (TestEngine engine = loaded(new PageLimits(Duration.ZERO, 1 << 20))) {
            Page<Entity, EntityKey> page = engine.page("n eq -1", 1000, null);

            assertThat(page.items()).isEmpty();
            assertThat(page.next()).isGreaterThan(new EntityKey("p00", "r00"));
            assertThat(engine.allPages("n eq 99", 1000)).hasSize(100);
        }
    }

    @Test
    void aPageEndsAtItsByteBound() {
        try (TestEngine engine = loaded(new PageLimits(Duration.ofSeconds(5), 280))) {
            Page<Entity, EntityKey> page = engine.page("", 1000, null);

            // A row is 17 bytes of key and 11 of properties.
            assertThat(page.items()).hasSize(10);
            assertThat(page.next()).isEqualTo(new EntityKey("p00", "r10"));
        }
    }

    @Test
    void aSlowPageKeepsOneViewWhileItYields() {
        try (TestEngine engine = loaded(PageLimits.DEFAULT)) {
            engine.store.onRow = () -> {
                if (engine.store.rowsVisited.get() == 10) {
                    engine.apply(EntityWrite.delete(new EntityKey("p99", "r05"), IfMatch.ANY));
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
                }
            };

            assertThat(engine.page("n eq 5", 1000, null).items()).hasSize(100);
            assertThat(engine.page("n eq 5", 1000, null).items()).hasSize(99);
        }
    }

    @Test
    void aFilterWithTooManyCombinationsIsStillAnsweredExactly() {
        String partitions = IntStream.range(0, 2000)
                .mapToObj(i -> "PartitionKey eq 'p%02d'".formatted(2 * i))
                .collect(Collectors.joining(" or "));
        String rows = IntStream.range(0, 2000)
                .mapToObj(i -> "RowKey eq 'r%02d'".formatted(10 * i))
                .collect(Collectors.joining(" or "));
        try (TestEngine engine = loaded(PageLimits.DEFAULT)) {
            assertThat(engine.allPages("(" + partitions + ") and (" + rows + ")", 1000))
                    .hasSize(50 * 10);
        }
    }

    private static TestEngine loaded(PageLimits limits) {
        return TestEngine.inMemory(limits).fill(100, row -> TestEngine.number("n", row % 100));
    }

    static Stream<String> filtersThatMultiplyStayWithinTheHeap() {
        String doublings = " and (RowKey gt 'a' or RowKey gt 'b')".repeat(12);
        return Stream.of(
                "RowKey lt '" + "z".repeat(1_000_000) + "' and PartitionKey eq 'p07'" + doublings,
                "PartitionKey eq 'p07' and (false" + (" or true" + doublings).repeat(20_000) + ")");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource
    void filtersThatMultiplyStayWithinTheHeap(String filter) {
        try (TestEngine engine = loaded(PageLimits.DEFAULT)) {
            assertThat(engine.allPages(filter, 1000)).hasSize(100);
            assertThat(engine.store.rowsVisited.get()).isLessThan(110);
        }
    }
}

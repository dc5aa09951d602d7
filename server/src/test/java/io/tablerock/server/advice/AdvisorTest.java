package io.tablerock.server.advice;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.protocol.filter.FilterParser;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.Page;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each kind of traffic is told, and that sound traffic is told nothing. */
class AdvisorTest {
    private static final TableName TABLE = TableName.of("things");
    private static final EntityKey NEXT = new EntityKey("p", "next");

    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2030-01-01T00:00:00Z"));
    private final Advisor advisor = new Advisor(now::get);
    private final Random random = new Random(5);

    @Test
    void soundTrafficIsToldNothing() throws InterruptedException {
        for (int i = 0; i < 5000; i++) {
            insert("customer" + random.nextInt(5), "r%05d".formatted(i));
            now.updateAndGet(time -> time.plusMillis(1));
        }
        query("PartitionKey eq 'p' and RowKey gt 'a'", 10, null, 10, NEXT);
        query("PartitionKey eq 'p'", 1000, null, 1000, NEXT);
        query("PartitionKey eq 'p'", 1000, NEXT, 3, null);
        query("", 1, null, 1, NEXT);

        assertThat(findings()).isEmpty();
    }

    @Test
    void scansAreGroupedByShapeWithoutTheirLiterals() throws InterruptedException {
        query("Email eq 'ada@example.com'", 1000, null, 1, null);
        query("'bo@example.com' eq Email", 1000, null, 1, null);
        query("PartitionKey eq 'p' and ((RowKey eq '1' or RowKey eq '2') or RowKey eq '3')", 1000, null, 3, null);
        query("PartitionKey eq 'q' and (RowKey eq '1' or RowKey eq '2')", 1000, null, 2, null);

        assertThat(findings())
                .containsExactly(
                        "table-scan Email eq ? 2", "partition-scan PartitionKey eq ? and (RowKey eq ? or ...) 2");
        assertThat(advisor.findings("other")).isEmpty();
    }

    @Test
    void aPartitionIsHotByItsShareOrByItsRate() throws InterruptedException {
        for (int i = 0; i < 1000; i++) {
            insert(i % 4 == 0 ? "cold" + i : "hot", "r" + random.nextInt());
        }
        assertThat(findings()).singleElement().asString().startsWith("hot-partition hot ");

        advisor.forget("account");
        for (int i = 0; i < 3 * 2000; i++) {
            insert("p" + i % 3, "r" + random.nextInt());
        }
        assertThat(findings()).isEmpty();
        insert("p1", "oneTooMany");
        assertThat(findings()).containsExactly("hot-partition p1 2001");
    }

    @Test
    void batchesToOnePartitionStandOutAmongReadsOfMany() throws InterruptedException {
        for (int i = 0; i < 160; i++) {
            watch(new Operation.GetEntity(TABLE, new EntityKey("cold" + i, "r")), Outcome.DONE);
            if (i % 8 == 7) {
                watch(
                        new Operation.WriteEntities(
                                TABLE, Collections.nCopies(100, EntityWrite.delete(NEXT, IfMatch.ANY))),
                        Outcome.DONE);
            }
        }

        assertThat(findings()).singleElement().asString().startsWith("hot-partition p ");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, -1})
    void keysThatRunOneWayAreNoticedThoughWritersInterleave(int direction) throws InterruptedException {
        for (int i = 0; i < 200; i++) {
            insert(String.valueOf(5000 + direction * (i + random.nextInt(20))), "r");
        }

        assertThat(findings()).containsExactly("append-only  200");
    }

    @Test
    void aTokenThatNeverComesBackIsNoticed() throws InterruptedException {
        query("PartitionKey eq 'p'", 1000, null, 1000, NEXT);
        query("PartitionKey eq 'p'", 1000, NEXT, 1000, NEXT);
        query("PartitionKey eq 'p' and RowKey gt 'a'", 10, null, 0, NEXT);
        query("PartitionKey eq 'other'", 5, new EntityKey("other", "r"), 5, null);

        assertThat(findings())
                .containsExactly(
                        "dropped-continuation PartitionKey eq ? 1",
                        "dropped-continuation PartitionKey eq ? and RowKey gt ? 1");
    }

    @Test
    void itKeepsOnlyWhatIsRecentAndOnlySoMuch() throws InterruptedException {
        for (int i = 0; i < 5000; i++) {
            query("p" + i + " eq 1", 1000, null, 0, null);
            query("steady eq 1", 1000, null, 0, null);
            now.updateAndGet(time -> time.plusSeconds(1));
        }
        assertThat(findings())
                .hasSizeBetween(700, 1024)
                .startsWith("table-scan steady eq ? 5000")
                .contains("table-scan p4999 eq ? 1");

        now.updateAndGet(time -> time.plus(Duration.ofDays(1)));
        assertThat(findings()).isEmpty();
    }

    private void insert(String partitionKey, String rowKey) {
        watch(
                new Operation.WriteEntities(
                        TABLE, List.of(EntityWrite.insert(new EntityKey(partitionKey, rowKey), PropertyList.EMPTY))),
                Outcome.DONE);
    }

    private void query(String filter, int top, EntityKey start, int rows, EntityKey next) {
        watch(
                new Operation.QueryEntities(TABLE, FilterParser.parse(filter), top, start, null),
                new Outcome.Entities(
                        new Page<>(Collections.nCopies(rows, new Entity(NEXT, 1, PropertyList.EMPTY)), next)));
    }

    private void watch(Operation operation, Outcome outcome) {
        assertThat(advisor.watch("account", operation, completedFuture(outcome)).join())
                .isSameAs(outcome);
    }

    private List<String> findings() throws InterruptedException {
        return advisor.findings("account").stream()
                .map(finding -> finding.kind().label() + " " + finding.subject() + " " + finding.count())
                .toList();
    }
}

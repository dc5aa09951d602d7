package io.tablerock.interchange.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.interchange.format.Row;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.Value;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ImportTest {
    private final MapTarget table = new MapTarget();

    @ParameterizedTest
    @EnumSource(names = {"SKIP", "MERGE", "REPLACE"})
    void aShuffledFileWithRepeatsHasTheEffectOfItsRowsInTurn(IfExists ifExists) throws IOException {
        Random random = new Random(3);
        List<Row> rows = IntStream.rangeClosed(1, 30_000)
                .mapToObj(line -> row("p" + random.nextInt(5), random.nextInt(4000), "n" + random.nextInt(3), line))
                .toList();
        rows.subList(0, 500)
                .forEach(row -> table.rows.put(row.key(), row("", 0, "old", 0).properties()));
        Map<EntityKey, PropertyList> expected = new TreeMap<>(table.rows);
        rows.forEach(row -> expected.merge(row.key(), row.properties(), (older, newer) -> switch (ifExists) {
            case MERGE -> newer.mergedOver(older);
            case REPLACE -> newer;
            default -> older;
        }));
        int existing = table.rows.size();

        ImportReport report = load(rows, ifExists);

        assertThat(table.rows).isEqualTo(expected);
        assertThat(report.skipped()).isEqualTo(ifExists == IfExists.SKIP ? existing : 0);
        assertThat(report.written() + report.skipped()).isEqualTo(expected.size());
        assertThat(report.done()).hasSize(1);
        assertThat(table.commits.get())
                .isLessThanOrEqualTo((expected.size() / 100 + 5) * (ifExists == IfExists.SKIP ? 2 : 1));
    }

    @Test
    void aRepeatedKeyFailsBeforeAnythingIsWritten() {
        List<Row> rows = List.of(row("p", 1, "n", 1), row("p", 2, "n", 2), row("p", 1, "n", 3));

        assertThatThrownBy(() -> load(rows, IfExists.FAIL))
                .hasMessageStartingWith("line 3, key ('p', '0001'): the key is also on line 1");
        assertThat(table.rows).isEmpty();
    }

    @Test
    void afterAConflictTheReportNamesExactlyWhatWasWritten() throws IOException {
        List<Row> rows =
                IntStream.range(0, 5000).mapToObj(i -> row("p", i, "n", i + 1)).toList();
        table.rows.put(rows.get(1234).key(), PropertyList.EMPTY);

        ImportReport report = load(rows, IfExists.FAIL);

        table.rows.remove(rows.get(1234).key());
        assertThat(report.failure()).startsWith("line 1235, key ('p', '1234'): the table already has");
        assertThat(report.written()).isEqualTo(table.rows.size()).isGreaterThanOrEqualTo(1200);
        assertThat(report.inDoubt()).isEmpty();
        assertThat(rows.stream()
                        .map(Row::key)
                        .filter(key -> report.done().stream()
                                .anyMatch(span -> span.first().compareTo(key) <= 0 && key.compareTo(span.last()) <= 0)))
                .containsExactlyElementsOf(table.rows.keySet());
    }

    @Test
    void aTransactionWithNoAnswerIsReportedAsInDoubt() throws IOException {
        Row row = row("p", 1, "n", 1);
        table.answer = new ImportTarget.Unknown("gone");

        assertThat(load(List.of(row), IfExists.FAIL))
                .isEqualTo(new ImportReport(
                        0, 0, List.of(), List.of(new ImportReport.Span(row.key(), row.key(), 1)), "gone"));
    }

    private ImportReport load(List<Row> rows, IfExists ifExists) throws IOException {
        try (SortedRows sorted = new SortedRows(ifExists, 100_000);
                WritePool pool = new WritePool(4)) {
            Iterator<Row> source = rows.iterator();
            sorted.fill(() -> source.hasNext() ? source.next() : null);
            Importer importer = new Importer(table, ifExists, pool, done -> {});
            importer.write(sorted);
            return importer.finish();
        }
    }

    private static Row row(String partition, int number, String property, int line) {
        return new Row(
                new EntityKey(partition, "%04d".formatted(number)),
                new PropertyList.Builder().add(property, Value.of(line)).build(),
                line);
    }

    private static final class MapTarget implements ImportTarget {
        final NavigableMap<EntityKey, PropertyList> rows = new TreeMap<>();
        final AtomicInteger commits = new AtomicInteger();
        Result answer = new Committed();

        @Override
        public synchronized Result commit(List<EntityWrite> writes) {
            commits.incrementAndGet();
            assertThat(writes.stream().map(EntityWrite::key))
                    .doesNotHaveDuplicates()
                    .hasSizeLessThanOrEqualTo(100);
            assertThat(writes.stream().map(write -> write.key().partitionKey()).distinct())
                    .hasSize(1);
            for (int i = 0; i < writes.size(); i++) {
                if (writes.get(i).action() == EntityWrite.Action.INSERT
                        && rows.containsKey(writes.get(i).key())) {
                    return new Conflict(i);
                }
            }
            writes.forEach(write -> rows.merge(
                    write.key(),
                    write.properties(),
                    (older, newer) -> write.action() == EntityWrite.Action.MERGE ? newer.mergedOver(older) : newer));
            return answer;
        }

        @Override
        public synchronized Set<EntityKey> keysBetween(EntityKey first, EntityKey last) {
            return Set.copyOf(rows.subMap(first, true, last, true).keySet());
        }
    }
}

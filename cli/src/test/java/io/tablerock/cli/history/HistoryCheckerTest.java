package io.tablerock.cli.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each case is a history that the checker must accept, beside one that differs little and that it must reject. */
class HistoryCheckerTest {
    private static final Answer OK = Answer.of(Answer.OK);
    private static final Call GET = new Call.Get("a");
    private static final Call QUERY = new Call.Query();
    private static final Event CREATED = new Event(0, 1, new Call.CreateTable(), OK);

    @Test
    void aReadMayMissAWriteOnlyWhileTheyOverlap() {
        Event write = upsert(2, 5, 1, "a");

        assertAccepted(write, new Event(4, 7, GET, Answer.of(404)));
        assertRejected(write, new Event(6, 7, GET, Answer.of(404)));
    }

    @Test
    void whatOneReaderHasSeenALaterOneSeesToo() {
        Event write = upsert(2, 20, 1, "a");

        assertAccepted(write, new Event(3, 4, GET, Answer.of(404)), new Event(5, 6, GET, rows(1, "a")));
        assertRejected(write, new Event(3, 4, GET, rows(1, "a")), new Event(5, 6, GET, Answer.of(404)));
    }

    @Test
    void onlyOneOfTwoWritersWithTheSameETagWins() {
        Call swap = transaction(Call.Action.REPLACE, 2, time(1), "a");
        Event winner = new Event(4, 7, swap, Answer.written(time(2)));

        assertAccepted(upsert(2, 3, 1, "a"), winner, new Event(5, 6, swap, Answer.of(412)));
        assertRejected(upsert(2, 3, 1, "a"), winner, new Event(5, 6, swap, Answer.written(time(3))));
    }

    @Test
    void aWriteIsNotRefusedWithoutCause() {
        Event refused = new Event(4, 5, transaction(Call.Action.INSERT, 2, null, "a"), Answer.of(409));

        assertAccepted(upsert(2, 3, 1, "a"), refused);
        assertRejected(upsert(2, 3, 1, "b"), refused);
    }

    @Test
    void aMergeLosesNoConcurrentProperty() {
        Call.Write merge = new Call.Write(Call.Action.UPSERT_MERGE, "a", Map.of("B", 2), null);
        Event merged = new Event(3, 5, new Call.Transaction(List.of(merge)), Answer.written(time(2)));
        Function<Map<String, Integer>, Event> read =
                properties -> new Event(6, 7, GET, Answer.read(Map.of("a", new Answer.Row(properties, time(2)))));

        assertAccepted(upsert(2, 4, 1, "a"), merged, read.apply(Map.of("A", 1, "B", 2)));
        assertRejected(upsert(2, 4, 1, "a"), merged, read.apply(Map.of("B", 2)));
    }

    @Test
    void aBatchIsSeenWholeOrNotAtAll() {
        Event batch = upsert(2, 9, 1, "a", "b");

        assertAccepted(batch, new Event(3, 4, QUERY, rows(1)), new Event(5, 6, QUERY, rows(1, "a", "b")));
        assertRejected(batch, new Event(3, 4, QUERY, rows(1, "a")));
        assertRejected(batch, new Event(3, 4, GET, rows(1, "a")), new Event(5, 6, new Call.Get("b"), Answer.of(404)));
    }

    @Test
    void aRefusedBatchLeavesNothing() {
        Event refused = new Event(4, 5, transaction(Call.Action.INSERT, 1, null, "a", "b"), Answer.of(409));

        assertAccepted(upsert(2, 3, 1, "b"), refused, new Event(6, 7, QUERY, rows(1, "b")));
        assertRejected(upsert(2, 3, 1, "b"), refused, new Event(6, 7, QUERY, rows(1, "a", "b")));
    }

    @Test
    void aTableThatIsMadeAgainHasOnlyLaterRows() {
        Event deleted = new Event(4, 5, new Call.DeleteTable(), OK);
        Event remade = new Event(8, 9, new Call.CreateTable(), OK);
        Event read = new Event(11, 12, GET, rows(1, "a"));

        assertAccepted(upsert(2, 10, 1, "a"), deleted, remade, read);
        assertRejected(upsert(2, 3, 1, "a"), deleted, remade, read);
        assertRejected(upsert(6, 7, 1, "a"), deleted, remade);
    }

    @Test
    void timestampsRiseAndNeverRepeat() {
        assertAccepted(upsert(2, 3, 2, "a"), upsert(4, 5, 3, "a"));
        assertRejected(upsert(2, 3, 2, "a"), upsert(4, 5, 1, "a"));
        assertRejected(upsert(2, 3, 2, "a"), upsert(4, 5, 2, "b"));
    }

    private static void assertAccepted(Event... events) {
        assertThat(violation(events)).isEmpty();
    }

    private static void assertRejected(Event... events) {
        assertThat(violation(events)).isPresent();
    }

    /** Each event is a client of its own. */
    private static Optional<String> violation(Event... events) {
        return HistoryChecker.violation(Stream.concat(Stream.of(CREATED), Stream.of(events))
                .map(List::of)
                .toList());
    }

    /** Writes {@code number}, and is given it as its Timestamp. */
    private static Event upsert(long began, long ended, int number, String... rows) {
        return new Event(
                began,
                ended,
                transaction(Call.Action.UPSERT_REPLACE, number, null, rows),
                Answer.written(time(number)));
    }

    private static Call transaction(Call.Action action, int number, Instant ifMatch, String... rows) {
        return new Call.Transaction(Stream.of(rows)
                .map(row -> new Call.Write(action, row, Map.of("A", number), ifMatch))
                .toList());
    }

    private static Answer rows(int number, String... rows) {
        return Answer.read(Stream.of(rows)
                .collect(Collectors.toMap(row -> row, row -> new Answer.Row(Map.of("A", number), time(number)))));
    }

    private static Instant time(int number) {
        return Instant.ofEpochSecond(number);
    }
}

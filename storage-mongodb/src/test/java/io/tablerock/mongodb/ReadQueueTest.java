package io.tablerock.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.engine.store.StoreException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.BsonTimestamp;
import org.junit.jupiter.api.Test;

class ReadQueueTest {
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private final Queue<Runnable> timers = new ArrayDeque<>();
    private final List<String> calls = new ArrayList<>();
    private Runnable duringFirstCall = () -> {};
    private boolean isOverdue;

    private final ReadQueue queue =
            new ReadQueue(tasks::add, timers::add, (keys, answer) -> answer.accept(call(keys)), arrival -> isOverdue);

    @Test
    void readsThatArriveDuringACallShareTheNextAndNeverItsAnswer() {
        List<CompletableFuture<Finder.Reading>> later = new ArrayList<>();
        duringFirstCall = () -> Stream.of("b", "c").map(this::read).forEach(later::add);

        CompletableFuture<Finder.Reading> first = read("a");
        runTasks();

        assertThat(calls).containsExactly("a", "b c");
        assertThat(first.join().time().getTime()).isEqualTo(1);
        assertThat(later).map(read -> read.join().time().getTime()).containsExactly(2, 2);
    }

    @Test
    void aLockedRowFailsItsOwnReadAlone() {
        List<CompletableFuture<Finder.Reading>> reads =
                Stream.of("a", "locked", "c").map(this::read).toList();
        runTasks();

        assertThat(calls).containsExactly("a locked c", "a", "locked", "c");
        assertThat(reads)
                .allMatch(CompletableFuture::isDone)
                .map(CompletableFuture::isCompletedExceptionally)
                .containsExactly(false, true, false);
    }

    @Test
    void aCallThatHangsKeepsNoLaterReadWaiting() {
        duringFirstCall = () -> {
            CompletableFuture<Finder.Reading> later = read("b");
            assertThat(tasks).isEmpty();
            timers.remove().run();
            runTasks();
            assertThat(later).isCompleted();
        };

        CompletableFuture<Finder.Reading> first = read("a");
        runTasks();

        assertThat(first).isCompleted();
    }

    @Test
    void aCallTakesOnlySoManyKeys() {
        List<CompletableFuture<Finder.Reading>> reads =
                Stream.generate(() -> read("k")).limit(ReadQueue.KEYS_MAX + 1).toList();
        runTasks();

        assertThat(calls).hasSize(2).last().isEqualTo("k");
        assertThat(reads).allMatch(CompletableFuture::isDone);
    }

    @Test
    void aReadThatHasWaitedTooLongIsRefusedUnsent() {
        CompletableFuture<Finder.Reading> read = read("a");
        isOverdue = true;
        runTasks();

        assertThat(calls).isEmpty();
        assertThatThrownBy(read::join).hasCauseInstanceOf(StoreException.Unreachable.class);
    }

    private CompletableFuture<Finder.Reading> read(String key) {
        return queue.read(key.getBytes(UTF_8));
    }

    private void runTasks() {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }

    /** Its time is the number of the call. */
    private Finder.Reading call(List<byte[]> keys) {
        String names = keys.stream().map(key -> new String(key, UTF_8)).collect(Collectors.joining(" "));
        calls.add(names);
        if (calls.size() == 1) {
            duringFirstCall.run();
        }
        if (names.contains("locked")) {
            throw new StoreException.Unreachable(Cluster.UNREACHABLE);
        }
        return new Finder.Reading(Map.of(), new BsonTimestamp(calls.size(), 0));
    }
}

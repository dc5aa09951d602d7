package io.tablerock.cli.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.server.ServerConfig;
import io.tablerock.server.TableServer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Clients race over three entities, and now and then delete their table and make it again, while the server's clock
 * stands still or steps back. What they were told must be linearizable.
 */
class HistoryIT {
    private static final int CLIENTS = 8;
    private static final int CALLS_EACH = 150;
    private static final List<String> ROWS = List.of("a", "b", "c");

    private final AtomicLong moments = new AtomicLong();
    private final AtomicReference<Instant> clock = new AtomicReference<>(Instant.now());

    /** The Timestamp that each row was last known to have, so that conditions hold about as often as not. */
    private final Map<String, Instant> lastSeen = new ConcurrentHashMap<>();

    static LongStream seeds() {
        long first = Long.getLong("tablerock.seed", 1);
        return LongStream.range(first, first + Integer.getInteger("tablerock.histories", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    @Timeout(300)
    void isLinearizable(long seed, @TempDir Path folder) {
        List<List<Event>> history;
        try (TableServer server = TableServer.start(ServerConfig.local(0, folder), clock::get)) {
            List<CompletableFuture<List<Event>>> clients = new Random(seed)
                    .longs(CLIENTS)
                    .mapToObj(own -> CompletableFuture.supplyAsync(
                            () -> record(new SdkCaller(server.port()), new Random(own)),
                            task -> new Thread(task).start()))
                    .toList();
            history = clients.stream().map(CompletableFuture::join).toList();
        }

        assertThat(HistoryChecker.violation(history)).isEmpty();
        assertThat(history.stream()
                        .flatMap(List::stream)
                        .map(event -> event.answer().status()))
                .as("the clients got in each other's way")
                .contains(Answer.OK, 404, 409, 412);
    }

    private List<Event> record(SdkCaller caller, Random random) {
        List<Event> events = new ArrayList<>();
        for (int i = 0; i < CALLS_EACH; i++) {
            if (random.nextInt(50) == 0) {
                // By less than the skew that a signature's date may have.
                clock.set(Instant.now().minusSeconds(random.nextInt(300)));
            }
            Call call = randomCall(random);
            long began = moments.incrementAndGet();
            Answer answer = caller.send(call);
            events.add(new Event(began, moments.incrementAndGet(), call, answer));
            answer.rows().forEach((name, row) -> lastSeen.put(name, row.timestamp()));
        }
        return events;
    }

    private Call randomCall(Random random) {
        int choice = random.nextInt(100);
        if (choice < 12) {
            return choice < 2 ? new Call.DeleteTable() : new Call.CreateTable();
        }
        if (choice < 50) {
            return choice < 30 ? new Call.Query() : new Call.Get(anyOf(ROWS, random));
        }
        return new Call.Transaction(random.ints(0, ROWS.size())
                .distinct()
                .limit(choice < 75 ? 1 : 2 + random.nextInt(2))
                .mapToObj(row -> randomWrite(ROWS.get(row), random))
                .toList());
    }

    private Call.Write randomWrite(String row, Random random) {
        Call.Action action = anyOf(List.of(Call.Action.values()), random);
        boolean conditional = Set.of(Call.Action.MERGE, Call.Action.REPLACE, Call.Action.DELETE)
                        .contains(action)
                && random.nextBoolean();
        String property = anyOf(SdkCaller.PROPERTIES, random);
        return new Call.Write(action, row, Map.of(property, random.nextInt()), conditional ? lastSeen.get(row) : null);
    }

    private static <T> T anyOf(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}

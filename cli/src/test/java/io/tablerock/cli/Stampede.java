package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The requests that take the most memory, for many clients to send at once. */
enum Stampede {
    BATCHES(202, Load::largeBatch),
    PAGES(200, Load::page),
    ENTITIES(200, Load::largeRead),
    BATCHED_READS(202, Load::batchedRead),
    FILTERS(200, Load::longFilter);

    private final int success;

    @SuppressWarnings("ImmutableEnumChecker") // A function of the time alone, which signatures cover.
    private final Supplier<byte[]> request;

    Stampede(int success, Supplier<byte[]> request) {
        this.success = success;
        this.request = request;
    }

    /** Checks that each client is served, perhaps after a wait, or is told to try again. Returns how many were served. */
    long run(Wire wire, int clients) {
        byte[] bytes = request.get();
        List<CompletableFuture<Integer>> answers = IntStream.range(0, clients)
                .mapToObj(client -> Wire.inBackground(() -> wire.status(bytes)))
                .toList();
        List<Integer> statuses = answers.stream().map(CompletableFuture::join).toList();
        assertThat(statuses).isSubsetOf(success, 503);
        return statuses.stream().filter(status -> status == success).count();
    }

    /** One client, which retries as an SDK would while others may still hold the memory that it needs. */
    void expectServed(Wire wire) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(45);
        while (run(wire, 1) == 0) {
            assertThat(System.nanoTime() - deadline)
                    .as("%s are served again", this)
                    .isNegative();
        }
    }
}

package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Every {@link Workload} at once, and what each has been promised, across any number of servers on one folder. */
final class Writers {
    static final long SEED = Long.getLong("tablerock.seed", 1);

    /** How a failed check begins. */
    static final String BROKEN_PROMISE = "the tables are not as acknowledged";

    private final List<Writer> writers = new ArrayList<>();
    private final AtomicLong acknowledgements = new AtomicLong();

    Writers() {
        List<Workload> workloads = List.of(
                TableWorkload.singleWrites("singles1"),
                TableWorkload.singleWrites("singles2"),
                TableWorkload.batches("batches"),
                new AdminWorkload(),
                TableWorkload.tableDeletions("doomed"));
        Random seeds = new Random(SEED);
        workloads.forEach(workload -> writers.add(new Writer(workload, new Random(seeds.nextLong()))));
    }

    /** Starts the writers, each of which goes on until a request fails, and returns once so many have succeeded. */
    void start(Clients clients, int requests) {
        if (!tryStart(clients, requests)) {
            throw new AssertionError("a request failed too soon", firstFailure().orElseThrow());
        }
    }

    /** As {@link #start}, but returns false as soon as one fails. The others go on. */
    boolean tryStart(Clients clients, int requests) {
        long wanted = acknowledgements.get() + requests;
        writers.forEach(writer -> writer.start(clients));
        Clients.await(() -> acknowledgements.get() >= wanted || firstFailure().isPresent());
        return firstFailure().isEmpty();
    }

    /** Waits until every writer has met a failure. */
    List<RuntimeException> failures() {
        return writers.stream().map(writer -> writer.failure.join()).toList();
    }

    /** Checks that all that was acknowledged is there, and that each request that failed is whole or absent. */
    void check(Clients clients) {
        writers.forEach(writer -> writer.check(clients));
    }

    /** From here on, {@link #check} holds that the requests that failed took no effect. */
    void ruleOutFailedRequests() {
        writers.forEach(writer -> writer.attempted = writer.acknowledged);
    }

    long acknowledgements() {
        return acknowledgements.get();
    }

    private Optional<RuntimeException> firstFailure() {
        return writers.stream()
                .flatMap(writer -> Stream.ofNullable(writer.failure.getNow(null)))
                .findFirst();
    }

    /** Its fields belong to its thread until that yields a failure. */
    private final class Writer {
        final Workload workload;
        final Random random;
        Map<String, String> acknowledged = Map.of();
        Map<String, String> attempted = Map.of();
        CompletableFuture<RuntimeException> failure = new CompletableFuture<>();

        Writer(Workload workload, Random random) {
            this.workload = workload;
            this.random = random;
        }

        void start(Clients clients) {
            failure = CompletableFuture.supplyAsync(() -> writeUntilFailure(clients), task -> new Thread(task).start());
        }

        RuntimeException writeUntilFailure(Clients clients) {
            while (true) {
                attempted = new TreeMap<>(acknowledged);
                Workload.Request request = workload.next(attempted, random);
                try {
                    request.send(clients);
                } catch (RuntimeException failed) {
                    return failed;
                }
                acknowledged = attempted;
                acknowledgements.incrementAndGet();
            }
        }

        /** What has been read once is as good as acknowledged. */
        void check(Clients clients) {
            Map<String, String> found = workload.observe(clients);
            if (!found.equals(attempted)) {
                assertThat(found).as("%s, with seed %d", BROKEN_PROMISE, SEED).isEqualTo(acknowledged);
            }
            acknowledged = found;
            attempted = found;
        }
    }
}

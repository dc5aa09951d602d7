package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.server.auth.OAuthConfig;
import io.tablerock.server.simulate.Simulation;
import io.tablerock.server.simulate.Simulation.Part;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
    @Test
    void pagingGivesShortAndEmptyPagesThatRepeatFromTheSeed() {
        List<List<String>> pages = pages(1);

        assertThat(pages.stream().flatMap(List::stream)).hasSize(200).isSorted().doesNotHaveDuplicates();
        assertThat(pages).as("an empty page").contains(List.of());
        assertThat(pages)
                .as("a short page that ends its partition")
                .anyMatch(page -> page.size() > 1
                        && page.size() < 10
                        && page.get(page.size() - 1).endsWith("/r7"));
        assertThat(pages(1)).isEqualTo(pages);
        assertThat(pages(2)).isNotEqualTo(pages);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2, 3, 4, 5})
    void aFirstPageIsNeverTheWholeAnswer(long seed) {
        try (TestServer server = start(Part.PAGING, seed)) {
            server.insert("p", "r", "");
            for (String query : List.of("/things?", "/Tables?")) {
                Reply first = server.get(query);
                assertThat(first.keys()).isEmpty();
                assertThat(server.get(query + first.continuation()).keys()).hasSize(1);
            }
        }
    }

    @Test
    void throttlingCountsEntitiesByPartitionAndRequestsByAccount() {
        try (TestServer server = start(Part.THROTTLING, 0)) {
            new TestBatch()
                    .insert("hot", "1", "")
                    .insert("hot", "2", "")
                    .to(server)
                    .send()
                    .expect(202);
            server.get(TestServer.at("hot", "1")).expect(200);

            // The Java SDK sends a batch with no Accept, and cannot read an error in XML.
            Reply batch = new TestBatch()
                    .insert("hot", "3", "")
                    .to(server)
                    .header("Accept", null)
                    .send();
            assertThat(batch.expect(503).json().at("/odata.error/code").asText())
                    .isEqualTo("ServerBusy");
            assertThat(server.get("/things").verdict()).isEqualTo("503 ServerBusy");
            server.insert("cold", "1", "").expect(201);
            assertThat(Stream.generate(() -> server.get("/Tables").status()).limit(5))
                    .containsExactly(200, 200, 200, 200, 503);

            server.now.updateAndGet(time -> time.plusSeconds(1));
            assertThat(server.keys()).containsExactly("cold/1", "hot/1", "hot/2");
        }
    }

    @Test
    void aDeletedNameStaysTakenForAWhile() {
        try (TestServer server = start(Part.DELETION, 0)) {
            server.request("DELETE", "/Tables('things')").send().expect(204);
            server.now.updateAndGet(time -> time.plusSeconds(39));

            assertThat(server.createTable("THINGS").verdict()).isEqualTo("409 TableBeingDeleted");
            assertThat(server.createTable("others").verdict()).isEqualTo("201");
            server.now.updateAndGet(time -> time.plusSeconds(1));
            assertThat(server.createTable("things").verdict()).isEqualTo("201");
        }
    }

    @Test
    void timeoutsComeBeforeOrAfterTheWriteAndRepeatFromTheSeed() {
        List<String> fates = fates(7);

        assertThat(new HashSet<>(fates))
                .containsExactlyInAnyOrder(
                        "201, stored", "500 OperationTimedOut, stored", "500 OperationTimedOut, lost");
        assertThat(fates(7)).isEqualTo(fates);
        assertThat(fates(8)).isNotEqualTo(fates);
    }

    private static List<List<String>> pages(long seed) {
        try (TestServer server = start(Part.PAGING, seed)) {
            IntStream.range(0, 200).forEach(i -> server.insert("p%02d".formatted(i / 8), "r" + i % 8, ""));
            List<List<String>> pages = new ArrayList<>();
            String continuation = "";
            do {
                Reply page = server.get("/things?$top=10" + continuation);
                pages.add(page.keys());
                continuation = page.continuation();
            } while (!continuation.isEmpty());
            return pages;
        }
    }

    private static List<String> fates(long seed) {
        try (TestServer server = start(Part.FAULTS, seed)) {
            List<String> verdicts = IntStream.range(0, 60)
                    .mapToObj(row -> server.insert("p", "r" + row, "").verdict())
                    .toList();
            List<String> stored = Stream.generate(() -> server.get("/things"))
                    .filter(reply -> reply.status() == 200)
                    .findFirst()
                    .orElseThrow()
                    .keys();
            return IntStream.range(0, 60)
                    .mapToObj(row -> verdicts.get(row) + (stored.contains("p/r" + row) ? ", stored" : ", lost"))
                    .toList();
        }
    }

    private static TestServer start(Part part, long seed) {
        TestServer server = new TestServer(
                null,
                null,
                OAuthConfig.NONE,
                new Simulation(Set.of(part), seed, 3, 10, Duration.ofSeconds(40), Duration.ofMillis(2), 0.3));
        Reply created;
        do {
            created = server.createTable("things");
        } while (created.status() == 500);
        return server;
    }
}

package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tablerock.server.auth.OAuthConfig;
import io.tablerock.server.simulate.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Metrics and the access log. */
class MonitoringTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    @Test
    void metricsCountWhatHappenedAndNameNoData() {
        try (TestServer server = new TestServer(folder, null, OAuthConfig.NONE, Simulation.OFF).withTable()) {
            Stream.of("secret1", "secret2", "secret3", "secret3")
                    .forEach(row -> server.insert("p", row, "\"x\":\"" + row + "\""));
            new TestBatch().insert("p", "batched", "").to(server).send();
            server.request("MERGE", TestServer.at("p", "batched")).body("{}").send();
            server.get("/things()?$filter=x+eq+'secret2'");
            server.request("SECRET", "/things").scheme(null).send();
            server.request("POST", "/things")
                    .header("Content-Length", "99999999")
                    .send();

            Reply scrape = server.request("GET", "/-/metrics")
                    .under("")
                    .scheme(null)
                    .send()
                    .expect(200);

            assertThat(scrape.header("Content-Type")).startsWith("text/plain; version=0.0.4");
            assertThat(scrape.body()).doesNotContainIgnoringCase("things", "secret", TestServer.DEVELOPMENT);
            assertThat(scrape.body().lines().filter(line -> line.startsWith("tablerock_requests_total")))
                    .containsExactlyInAnyOrder(
                            requests("CreateTable", 201, 1),
                            requests("InsertEntity", 201, 3),
                            requests("InsertEntity", 409, 1),
                            requests("Batch", 202, 1),
                            requests("InsertOrMergeEntity", 204, 1),
                            requests("QueryEntities", 200, 1),
                            requests("Unknown", 403, 1),
                            requests("Unknown", 413, 1));
            Map<String, Double> values = scrape.body()
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.substring("tablerock_".length()).split(" ", -1))
                    .collect(Collectors.toMap(sample -> sample[0], sample -> Double.valueOf(sample[1])));
            assertThat(values)
                    .containsEntry("request_duration_seconds_bucket{operation=\"InsertEntity\",le=\"30.0\"}", 4.0)
                    .containsEntry("request_duration_seconds_count{operation=\"InsertEntity\"}", 4.0)
                    .containsEntry("rows_scanned_total", 4.0)
                    .containsEntry("rows_returned_total", 1.0)
                    .containsEntry("writable", 1.0)
                    .containsEntry("stall_seconds_total", 0.0);
            assertThat(values.get("syncs_total")).isGreaterThanOrEqualTo(6);
            assertThat(List.of(
                            "request_duration_seconds_sum{operation=\"Batch\"}",
                            "sync_seconds_total",
                            "free_bytes",
                            "connections"))
                    .allMatch(name -> values.get(name) > 0);
            assertThat(server.request("POST", "/-/metrics").under("").send().status())
                    .isEqualTo(405);
        }
    }

    @Test
    void eachRequestGetsOneLineWithItsId() throws IOException {
        List<Reply> replies = new ArrayList<>();
        List<JsonNode> lines = logOf(server -> {
            replies.add(server.createTable("things"));
            replies.add(server.insert("p", "r", EntityValuesTest.strings("a", 1, 30_000)));
            replies.add(server.get(TestServer.at("p", "missing")));
            replies.add(new TestBatch().insert("p", "r", "").to(server).send());
            replies.add(server.request("POST", "/things")
                    .scheme(null)
                    .body(new byte[20_000])
                    .send());
            replies.add(server.get("/-/tables"));
            server.request("GET", "/-/health").under("").send().expect(200);
        });

        assertThat(lines.stream().map(line -> line.get("id").asText()))
                .containsExactlyElementsOf(replies.stream()
                        .map(reply -> reply.header("x-ms-request-id"))
                        .toList());
        assertThat(lines.stream()
                        .map(line -> Stream.of("method", "path", "operation", "status", "error")
                                .map(name -> line.get(name).asText())
                                .collect(Collectors.joining(" "))))
                .containsExactly(
                        "POST /devstoreaccount1/Tables CreateTable 201 null",
                        "POST /devstoreaccount1/things InsertEntity 201 null",
                        "GET /devstoreaccount1/things(PartitionKey='p',RowKey='missing') GetEntity 404 ResourceNotFound",
                        "POST /devstoreaccount1/$batch Batch 202 EntityAlreadyExists",
                        "POST /devstoreaccount1/things Unknown 403 AuthenticationFailed",
                        "GET /devstoreaccount1/-/tables Admin 200 null");
    }

    @Test
    void noCredentialIsLoggedWhereverItIsPut() throws IOException {
        List<JsonNode> lines = logOf(server -> {
            for (String joint : List.of("?", "&", "%3F", "?%zz&", "()/", "/", ";")) {
                server.request("GET", "/things" + joint + "sig=hunter2")
                        .scheme(null)
                        .send();
            }
            for (String key : List.of("hunter2==", "hunter2/a+b==", "hunter2%2Fa%3D", "hunter2" + "a".repeat(57))) {
                server.request("GET", "/" + key).scheme(null).send();
            }
            server.get("/things?other=hunter2");
            server.request("GET", "/things")
                    .header("Authorization", "Bearer hunter2")
                    .send();
            server.request("GET", "/things")
                    .header("Authorization", "SharedKey devstoreaccount1:hunter2")
                    .send();
        });

        assertThat(lines).hasSize(14);
        assertThat(lines.toString()).contains("/things").doesNotContain("hunter2");
    }

    @Test
    void aClientsTextStaysOneShortValue() throws IOException {
        String forgery = "\"}\\\t{\"status\":200";
        List<JsonNode> lines = logOf(server -> server.request("GET", "/things\u0085\u2028%0A" + "x".repeat(5000))
                .header("x-ms-client-request-id", forgery)
                .send());

        assertThat(lines).hasSize(1);
        assertThat(lines.get(0).get("clientRequestId").asText()).isEqualTo(forgery);
        assertThat(Files.readString(folder.resolve("access.log"))).matches("[ -~]{500,1000}\n");
    }

    @Test
    void aLogThatCannotBeOpenedStopsTheStartAndLeavesNoData() {
        assertThatThrownBy(() -> new TestServer(folder.resolve("data"), null, OAuthConfig.NONE, Simulation.OFF, folder))
                .hasMessageStartingWith("cannot write the access log " + folder);
        assertThat(folder).isEmptyDirectory();
    }

    private static String requests(String operation, int status, double count) {
        return "tablerock_requests_total{operation=\"" + operation + "\",status=\"" + status + "\"} " + count;
    }

    private List<JsonNode> logOf(Consumer<TestServer> client) throws IOException {
        Path log = folder.resolve("access.log");
        try (TestServer server = new TestServer(null, null, OAuthConfig.NONE, Simulation.OFF, log)) {
            client.accept(server);
        }
        List<JsonNode> lines = new ArrayList<>();
        for (String line : Files.readAllLines(log)) {
            lines.add(JSON.readTree(line));
        }
        return lines;
    }
}

package io.tablerock.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Damages good requests at random. Whatever comes of it, it is never the server's own error. */
class MutatedRequestsTest extends ServerTestBase {
    private static final List<String> SPLINTERS = List.of(
            "'",
            "\"",
            "(",
            ")",
            ",",
            "=",
            "%",
            "%00",
            "%27",
            "&",
            "-",
            "--",
            "\\",
            "{",
            "<",
            "/",
            "9999999999",
            "e",
            ".",
            ":",
            "\u00ff",
            "");

    private final Random random = new Random(5);

    @Test
    void noRequestEarnsA500() {
        String entity = TestServer.entity(
                "p",
                "r",
                "\"d\":\"2020-01-01T00:00:00.5+01:00\",\"d@odata.type\":\"Edm.DateTime\",\"n\":1.5e3,\"b@odata.type\":\"Edm.Binary\",\"b\":\"AP8=\"");
        String batch = new TestBatch()
                .insert("p", "a", "")
                .add("MERGE", TestServer.at("p", "r"), entity, "If-Match: *", "Content-ID: 1")
                .text();
        String query =
                "/things()?$top=5&$select=a,b&NextPartitionKey=1!4!YQ--&$filter=not(a+eq+X'00')or+b+lt+-1.5e3+and+c+ge+datetime'2020-01-01T00:00Z'";
        String policy =
                "<?xml version='1.0' encoding='utf-8'?><SignedIdentifiers><SignedIdentifier><Id>a</Id><AccessPolicy><Start>2020-01-01</Start></AccessPolicy></SignedIdentifier></SignedIdentifiers>";
        Set<Integer> statuses = new TreeSet<>();
        for (int round = 0; round < 600; round++) {
            Stream.of(
                            server.request("POST", "/things").body(mutate(entity)),
                            server.request("PUT", mutate(TestServer.at("p", "r")))
                                    .header("If-Match", mutate("W/\"datetime'2020-01-01T00%3A00%3A00Z'\""))
                                    .body(entity),
                            server.request("GET", mutate(query)),
                            server.request("PUT", "/things?comp=acl")
                                    .body(mutate(policy).getBytes(ISO_8859_1)),
                            TestBatch.request(server, mutate(batch)))
                    .forEach(request -> {
                        int status = request.send().status();
                        assertThat(status)
                                .as(() -> new String(request.bytes(), UTF_8))
                                .isNotEqualTo(500);
                        statuses.add(status);
                    });
        }
        assertThat(statuses)
                .as("the damage is light enough for some to get through")
                .contains(200, 201, 202, 204, 400);
    }

    private String mutate(String text) {
        StringBuilder mutated = new StringBuilder(text);
        for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
            int at = random.nextInt(mutated.length());
            mutated.replace(at, at + random.nextInt(3), SPLINTERS.get(random.nextInt(SPLINTERS.size())));
        }
        return mutated.toString();
    }
}

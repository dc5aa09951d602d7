package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

/** The traffic that the console charts. */
class ActivityTest extends ServerTestBase {
    @Test
    void countsEachSecondAndForgetsItInTwoMinutes() {
        server.insert("p", "r", "").expect(201);
        server.insert("p", "r", "").expect(409);
        server.get("/-/tables").expect(200);
        server.now.updateAndGet(now -> now.plusSeconds(1));

        JsonNode second = activity().at("/seconds/119");
        assertThat(second.get("requests").asInt()).isEqualTo(3);
        assertThat(second.get("failures").asInt()).isEqualTo(1);
        assertThat(second.get("medianMillis").asDouble())
                .isPositive()
                .isLessThanOrEqualTo(second.get("p99Millis").asDouble());

        server.now.updateAndGet(now -> now.plusSeconds(128));
        assertThat(activity().get("seconds").findValuesAsText("requests"))
                .hasSize(120)
                .containsOnly("0");
    }

    @Test
    void keepsFailuresLongerThanOtherRequests() {
        server.get("/missing()").expect(404);
        for (int i = 0; i < 70; i++) {
            server.get("/Tables").expect(200);
        }

        assertThat(activity().get("requests").findValuesAsText("operation"))
                .hasSize(64)
                .containsOnly("ListTables");
        assertThat(activity().get("failures").findValuesAsText("errorCode")).containsExactly("TableNotFound");
    }

    @Test
    void showsNoSignatureAndNoOtherAccount() {
        server.request("GET", "/things").sas("sv=2019-02-02&sig=SECRET").send();
        server.request("GET", "/things&sig=SECRET").scheme(null).send();
        server.request("GET", "/SECRET")
                .as(TestServer.PRIVATE, TestServer.FIRST_KEY)
                .send();

        assertThat(activity().get("failures")).hasSize(2);
        assertThat(activity().toString()).doesNotContain("SECRET");
    }

    @Test
    void theConsolesReadsAreNeitherListedNorAdvisedOn() {
        browse("/things()?$filter=Age%20eq%201");

        assertThat(browse("/-/advice").get("findings")).isEmpty();
        assertThat(activity().get("requests").findValuesAsText("operation")).containsExactly("CreateTable");
    }

    private JsonNode activity() {
        return browse("/-/activity");
    }

    private JsonNode browse(String resource) {
        return server.request("GET", resource)
                .header("x-ms-client-request-id", "tablerock-console")
                .send()
                .expect(200)
                .json();
    }
}

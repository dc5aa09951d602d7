package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BatchesTest extends ServerTestBase {
    @Test
    void everyKindOfWriteInOneTransaction() {
        Stream.of("merged", "replaced", "deleted").forEach(row -> server.insert("p", row, "\"old\":1"));

        List<Reply> parts = new TestBatch()
                .insert("p", "silent", "")
                .add("POST", "/things", TestServer.entity("p", "echoed", "\"n\":1"), "Content-ID: 7")
                .add("MERGE", TestServer.at("p", "merged"), "{\"new\":2}", "If-Match: *", "X-HTTP-Method: MERGE")
                .add("PUT", TestServer.at("p", "replaced") + "?$format=application/json", "{\"new\":2}")
                .add("DELETE", TestServer.at("p", "deleted"), "", "if-match:*")
                .to(server)
                .send()
                .parts();

        assertThat(parts).extracting(Reply::status).containsExactly(204, 201, 204, 204, 204);
        assertThat(parts).extracting(part -> part.header("Content-ID")).containsExactly(null, "7", null, null, null);
        assertThat(parts.get(1).body())
                .isEqualTo(server.get(TestServer.at("p", "echoed")).body());
        assertThat(parts.get(2).header("ETag"))
                .isEqualTo(server.get(TestServer.at("p", "merged")).header("ETag"));
        assertThat(parts.get(4).header("ETag")).isNull();
        assertThat(server.keys()).containsExactly("p/echoed", "p/merged", "p/replaced", "p/silent");
    }

    static Stream<Arguments> aFailureRollsBackAndGivesItsIndex() {
        return Stream.of(
                failure("409 EntityAlreadyExists", batch -> batch.insert("p", "taken", "")),
                failure(
                        "404 ResourceNotFound",
                        batch -> batch.add("DELETE", TestServer.at("p", "none"), "", "If-Match: *")),
                failure(
                        "412 UpdateConditionNotSatisfied",
                        batch -> batch.add("PUT", TestServer.at("p", "taken"), "{}", "If-Match: W/\"old\"")),
                failure(
                        "400 TooManyProperties",
                        batch -> batch.add(
                                "MERGE",
                                TestServer.at("p", "taken"),
                                "{" + EntityValuesTest.strings("a", 252, 1) + "}")),
                failure("400 InvalidDuplicateRow", batch -> batch.insert("p", "first", "")),
                failure("400 CommandsInBatchActOnDifferentPartitions", batch -> batch.insert("q", "r", "")),
                failure(
                        "400 CommandsInBatchActOnDifferentPartitions",
                        batch -> batch.add("POST", "/others", TestServer.entity("p", "r", ""))),
                failure("400 OutOfRangeInput", batch -> batch.insert("p", "a/b", "")),
                failure("400 InvalidInput", batch -> batch.add("POST", "/things", "{")),
                failure("400 InvalidInput", batch -> batch.add("DELETE", "/Tables('things')", "")),
                failure("400 InvalidUri", batch -> batch.add("POST", "/$batch", "")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void aFailureRollsBackAndGivesItsIndex(String verdict, UnaryOperator<TestBatch> addFault) {
        String etag = server.insert("p", "taken", "\"n\":1").header("ETag");

        List<Reply> parts = addFault.apply(new TestBatch().insert("p", "first", ""))
                .insert("p", "last", "")
                .to(server)
                .send()
                .parts();

        assertThat(parts).extracting(Reply::verdict).containsExactly(verdict);
        assertThat(parts.get(0).message()).startsWith("1:");
        assertThat(server.keys()).containsExactly("p/taken");
        assertThat(server.get(TestServer.at("p", "taken")).header("ETag")).isEqualTo(etag);
    }

    @Test
    void aBatchOfOneGivesAnIndexForSomeFailuresOnly() {
        server.insert("p", "r", "");

        assertThat(new TestBatch()
                        .insert("p", "r", "")
                        .to(server)
                        .send()
                        .parts()
                        .get(0)
                        .message())
                .isEqualTo("The specified entity already exists.");
        assertThat(new TestBatch()
                        .insert("p", "#", "")
                        .to(server)
                        .send()
                        .parts()
                        .get(0)
                        .message())
                .isEqualTo("0:The 'RowKey' parameter of value '#' is out of range.");
    }

    @Test
    void aHundredOperationsAndNoMore() {
        TestBatch batch = new TestBatch();
        IntStream.range(0, 100).forEach(row -> batch.insert("p", "r" + row, ""));
        String hundred = batch.text();

        assertThat(batch.insert("p", "more", "")
                        .to(server)
                        .send()
                        .parts()
                        .get(0)
                        .message())
                .isEqualTo("99:The batch request operation exceeds the maximum 100 changes per change set.");
        assertThat(server.keys()).isEmpty();
        assertThat(TestBatch.request(server, hundred).send().parts()).hasSize(100);
    }

    @Test
    void fourMebibytesAndNoMore() {
        TestBatch batch = new TestBatch();
        IntStream.range(0, 8).forEach(row -> batch.insert("p", "r" + row, EntityValuesTest.strings("a", 15, 32_768)));
        String full = batch.text() + " ".repeat((4 << 20) - batch.text().length());

        assertThat(TestBatch.request(server, full + " ").send().verdict()).isEqualTo("413 RequestBodyTooLarge");
        assertThat(server.keys()).isEmpty();
        assertThat(TestBatch.request(server, full).send().parts()).hasSize(8);
    }

    @Test
    void aRead() {
        server.insert("p", "r", "\"n\":1");
        Reply found = TestBatch.request(
                        server,
                        new TestBatch().add("GET", TestServer.at("p", "r"), "").withoutChangeset())
                .send();
        Reply missing = TestBatch.request(
                        server,
                        new TestBatch().add("GET", TestServer.at("p", "s"), "").withoutChangeset())
                .send();

        assertThat(found.body()).doesNotContain("changeset");
        assertThat(found.parts().get(0).expect(200).body())
                .isEqualTo(server.get(TestServer.at("p", "r")).body());
        assertThat(missing.parts().get(0).expect(404).message()).isEqualTo("0:The specified resource does not exist.");
    }

    @Test
    void onlyTheFirstChangesetRuns() {
        String first = new TestBatch().insert("p", "first", "").text().replace("--B--\r\n", "");

        assertThat(TestBatch.request(
                                server,
                                first
                                        + new TestBatch()
                                                .insert("p", "second", "")
                                                .text())
                        .send()
                        .parts())
                .extracting(Reply::status)
                .containsExactly(204, 400);
        assertThat(server.keys()).containsExactly("p/first");
    }

    @Test
    void anEmptyChangesetSucceeds() {
        assertThat(new TestBatch().to(server).send().parts()).isEmpty();
    }

    static Stream<UnaryOperator<String>> theFramingOfEveryClientIsRead() {
        return Stream.of(
                body -> body.replace("\r\n", "\n").strip(),
                body -> body.replace("\r\n\r\n--C", "\r\n\r\n\r\n--C")
                        .replace("\r\n\r\n{", "\r\n\r\n\r\n{")
                        .replace("--C--", "--C--\r\n"),
                body -> body.replace(
                        "Content-Type: multipart/mixed; boundary=C",
                        "content-type:multipart/mixed;charset=\"utf-8\";boundary=\"C\""),
                body -> body.replace("http://host/devstoreaccount1", ""),
                body -> "a preamble\r\n" + body + "an epilogue");
    }

    @ParameterizedTest
    @MethodSource
    void theFramingOfEveryClientIsRead(UnaryOperator<String> reframe) {
        TestBatch.request(
                        server,
                        reframe.apply(new TestBatch()
                                .insert("p", "--C", "")
                                .add("PUT", TestServer.at("p", "a(b)"), "{}")
                                .text()))
                .send()
                .expect(202);

        assertThat(server.keys()).containsExactly("p/--C", "p/a(b)");
    }

    @Test
    void brokenFramingIsRefusedWholeWhereverItIsCut() {
        String whole = new TestBatch().insert("p", "a", "").insert("p", "b", "").text();
        Stream<String> truncated =
                IntStream.range(0, whole.strip().length()).mapToObj(length -> whole.substring(0, length));
        Stream<String> misplaced = Stream.of(
                "--B--\r\n",
                new TestBatch().insert("p", "a", "").withoutChangeset(),
                new TestBatch()
                        .insert("p", "a", "")
                        .add("GET", TestServer.at("p", "a"), "")
                        .text());

        Stream.concat(truncated, misplaced)
                .forEach(body -> assertThat(
                                TestBatch.request(server, body).send().verdict())
                        .as(body)
                        .isEqualTo("400 InvalidInput"));
        assertThat(server.keys()).isEmpty();
    }

    private static Arguments failure(String verdict, UnaryOperator<TestBatch> addFault) {
        return Arguments.of(verdict, addFault);
    }
}

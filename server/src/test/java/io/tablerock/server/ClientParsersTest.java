package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Pins what the parsers of the .NET and Go SDKs depend on, since those two are not run against the server. The rules
 * come from {@code Multipart.cs} and {@code TableRestClient.cs} in azure-sdk-for-net, and from
 * {@code transactional_batch.go} in azure-sdk-for-go; those of the legacy .NET client are marked.
 */
class ClientParsersTest extends ServerTestBase {
    private static final String MULTIPART = "multipart/mixed; boundary=";
    private static final String DOT_NET_QUERY = "?$format=application%2Fjson%3Bodata%3Dminimalmetadata";

    @Test
    void aSuccessfulBatch() {
        server.insert("p", "old", "");
        TestBatch batch = new TestBatch()
                .add("POST", "/things" + DOT_NET_QUERY, TestServer.entity("p", "{a}", ""), "Prefer: return-no-content")
                .add("POST", "/things", TestServer.entity("p", "b", "\"text\":\"two\\nlines \u00e9\""), "Content-ID: 2")
                .add("PATCH", TestServer.at("p", "c") + DOT_NET_QUERY, "{}")
                .add("DELETE", TestServer.at("p", "old"), "", "If-Match: *");

        // The .NET SDK sends no Accept on the outer request.
        List<String> parts = strictParts(batch.to(server).header("Accept", null).send());

        assertThat(parts).as("Go indexes an array of one response an operation").hasSize(4);
        assertThat(parts.get(0))
                .startsWith("HTTP/1.1 204 No Content\r\n")
                .contains("\r\nETag: W/")
                .doesNotContain("{");
        assertThat(parts.get(1))
                .startsWith("HTTP/1.1 201 Created\r\n")
                .contains("\r\nContent-ID: 2\r\n", "\r\nContent-Type: application/json;odata=minimalmetadata;");
        assertThat(parts.subList(2, 4))
                .allMatch(part -> part.startsWith("HTTP/1.1 204 No Content\r\n") && part.endsWith("\r\n\r\n"));
    }

    @Test
    void aFailedBatch() {
        server.insert("p", "taken", "");

        List<String> parts = strictParts(new TestBatch()
                .insert("p", "a", "")
                .insert("p", "taken", "")
                .insert("p", "z", "")
                .to(server)
                .send());

        assertThat(parts).as(".NET reports a failure only if there is one part").hasSize(1);
        assertThat(parts.get(0)).startsWith("HTTP/1.1 409 Conflict\r\n");
        assertThat(parts.get(0)).as(".NET finds the index with this expression").containsPattern("\"value\":\"1:");
        assertThat(parts.get(0))
                .as("legacy .NET needs a line break in the message")
                .contains("exists.\\nRequestId:");
    }

    @Test
    void aFailedPartWithoutAcceptIsStillJson() {
        String body = new TestBatch()
                .add("DELETE", TestServer.at("p", "none"), "", "If-Match: *")
                .text()
                .replace("Accept: application/json\r\n", "");

        assertThat(strictParts(TestBatch.request(server, body).send()).get(0))
                .contains("\r\n\r\n{\"odata.error\":{\"code\":\"ResourceNotFound\"");
    }

    @Test
    void anOuterFailureIsJsonFromItsFirstByte() {
        Reply reply = new TestBatch()
                .insert("p", "a", "")
                .to(server)
                .as(TestServer.DEVELOPMENT, TestServer.FIRST_KEY)
                .send();

        assertThat(reply.body())
                .as("Go looks for the brace")
                .startsWith("{\"odata.error\":{\"code\":\"AuthenticationFailed\"");
    }

    @Test
    void createIfMissingAndDeleteIfPresentFindTheirCodesInBodyAndHeader() {
        assertThat(server.request("POST", "/Tables" + DOT_NET_QUERY)
                        .body("{\"TableName\":\"things\"}")
                        .send()
                        .verdict())
                .isEqualTo("409 TableAlreadyExists");
        assertThat(server.request("DELETE", "/Tables('none')")
                        .header("Accept", "application/json")
                        .send()
                        .verdict())
                .isEqualTo("404 ResourceNotFound");
    }

    /** The HTTP responses inside a batch's, after checking the framing that any of the parsers relies on. */
    private static List<String> strictParts(Reply reply) {
        assertThat(reply.expect(202).header("Content-Type")).matches(MULTIPART + "batchresponse_[0-9a-f-]{36}");
        String outer = "--" + reply.header("Content-Type").substring(MULTIPART.length());
        assertThat(reply.body())
                .as("Go takes the boundary from the first line")
                .startsWith(outer + "\r\nContent-Type: " + MULTIPART + "changesetresponse_");
        assertThat(reply.body().replace("\r\n", "")).as("CRLF and ASCII only").matches("[ -~]*");
        assertThat(reply.body().lines()).as(".NET reads lines into 4 KiB").allMatch(line -> line.length() < 4096);

        String[] headAndChangeset = reply.body().split("\r\n\r\n", 2);
        String inner =
                "--" + headAndChangeset[0].substring(headAndChangeset[0].indexOf(MULTIPART) + MULTIPART.length());
        String closing = "\r\n" + inner + "--\r\n" + outer + "--\r\n";
        assertThat(headAndChangeset[1]).startsWith(inner + "\r\n").endsWith(closing);

        // A Content-ID among the MIME headers would become an array position in .NET.
        String mimeHead =
                "\r\n" + inner + "\r\nContent-Type: application/http\r\nContent-Transfer-Encoding: binary\r\n\r\n";
        List<String> parts = Stream.of(
                        ("\r\n" + headAndChangeset[1].replace(closing, "")).split(Pattern.quote(mimeHead), -1))
                .skip(1)
                .toList();
        assertThat(parts)
                .as("a reason phrase, headers, an empty line, and for legacy .NET one line of body")
                .allMatch(part -> part.matches("HTTP/1\\.1 \\d{3} [A-Za-z ]+\r\n([\\w-]+: [^\r\n]+\r\n)+\r\n[^\r\n]*"));
        return parts;
    }
}

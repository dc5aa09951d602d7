package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.server.auth.OAuthConfig;
import io.tablerock.server.simulate.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Service properties, access policies and CORS. */
class SettingsTest extends ServerTestBase {
    private static final String PROPERTIES = "/?restype=service&comp=properties";
    private static final String METRICS =
            "<HourMetrics><Version>1.0</Version><Enabled>true</Enabled><IncludeAPIs>true</IncludeAPIs><RetentionPolicy><Enabled>true</Enabled><Days>365</Days></RetentionPolicy></HourMetrics>";
    private static final String RULE =
            "<CorsRule><AllowedMethods>GET,PUT</AllowedMethods><AllowedOrigins>https://app.test</AllowedOrigins><AllowedHeaders>accept,x-ms-*</AllowedHeaders><ExposedHeaders>x-ms-req*</ExposedHeaders><MaxAgeInSeconds>5</MaxAgeInSeconds></CorsRule>";

    @Test
    void settingsAndContinuationsSurviveARestart(@TempDir Path folder) {
        String policies =
                "<SignedIdentifiers><SignedIdentifier><Id>a&amp;&lt;b</Id><AccessPolicy><Start>2030-01-01T00:00:00.0000000Z</Start><Permission>rd</Permission></AccessPolicy></SignedIdentifier></SignedIdentifiers>";
        String continuation;
        try (TestServer first = new TestServer(folder, null, OAuthConfig.NONE, Simulation.OFF).withTable()) {
            set(first, METRICS).expect(202);
            set(first, "<Cors>" + RULE + "</Cors>").expect(202);
            first.request("PUT", "/things?comp=acl")
                    .body("\ufeff" + policies)
                    .send()
                    .expect(204);
            Stream.of("a", "b").forEach(row -> first.insert("p", row, ""));
            continuation = first.get("/things?$top=1").continuation();
        }
        try (TestServer second = new TestServer(folder, null, OAuthConfig.NONE, Simulation.OFF)) {
            assertThat(second.get(PROPERTIES).body()).startsWith("\ufeff<?xml").contains(METRICS, RULE);
            assertThat(second.get("/things?comp=acl").body()).endsWith(policies);
            assertThat(second.get("/things?$top=1" + continuation).keys()).containsExactly("p/b");
            assertThat(second.request("GET", PROPERTIES)
                            .as(TestServer.PRIVATE, TestServer.FIRST_KEY)
                            .send()
                            .body())
                    .contains("<Cors />");
        }
    }

    static Stream<Arguments> badSettingsChangeNothing() {
        return Stream.of(
                Arguments.of("", "InvalidXmlDocument"),
                Arguments.of("<Other/>", "InvalidXmlDocument"),
                Arguments.of("<Cors>", "InvalidXmlDocument"),
                Arguments.of("<Cors>".repeat(100_000), "InvalidXmlDocument"),
                Arguments.of(METRICS.replace("365", "366"), "InvalidXmlDocument"),
                Arguments.of(METRICS.replace("365", "many"), "InvalidXmlNodeValue"),
                Arguments.of(METRICS + "<Cors>" + RULE.repeat(6) + "</Cors>", "InvalidXmlDocument"),
                Arguments.of("<Cors>" + RULE.replace("PUT", "FETCH") + "</Cors>", "InvalidXmlNodeValue"),
                Arguments.of("<Cors>" + RULE.replace("accept", "a*,b*") + "</Cors>", "InvalidXmlNodeValue"),
                Arguments.of(
                        "<Cors>" + RULE.replace("https://app.test", "o,".repeat(65)) + "</Cors>",
                        "InvalidXmlNodeValue"),
                Arguments.of(
                        "<Cors>" + RULE.replace("x-ms-req*", "a&#13;&#10;Set-Cookie:b") + "</Cors>",
                        "InvalidXmlNodeValue"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource
    void badSettingsChangeNothing(String sections, String code) {
        String before = server.get(PROPERTIES).body();

        assertThat(set(server, sections).verdict()).isEqualTo("400 " + code);
        assertThat(server.get(PROPERTIES).body()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!DOCTYPE a [<!ENT",
                "<?xml version='1.1'?><SignedIdentifiers><SignedIdentifier><Id>a&#x1;</Id></SignedIdentifier></SignedIdentifiers>"
            })
    void badPolicies(String document) {
        assertThat(server.request("PUT", "/things?comp=acl")
                        .body(document)
                        .send()
                        .verdict())
                .isEqualTo("400 InvalidXmlDocument");
    }

    @Test
    void entitiesInXmlAreNeverResolved(@TempDir Path folder) throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "leaked");
        for (String definition : List.of("SYSTEM \"" + secret.toUri() + "\"", "\"inline\"")) {
            String document = "<!DOCTYPE x [<!ENTITY e " + definition
                    + ">]><SignedIdentifiers><SignedIdentifier><Id>&e;</Id></SignedIdentifier></SignedIdentifiers>";
            assertThat(server.request("PUT", "/things?comp=acl")
                            .body(document)
                            .send()
                            .verdict())
                    .isEqualTo("400 InvalidXmlDocument");
        }
        assertThat(server.get("/things?comp=acl").body()).endsWith("<SignedIdentifiers />");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://app.test   | PUT    | Accept, X-MS-Date | 200
            https://app.test   | PUT    |                   | 200
            https://app.test   | PUT    | authorization     | 403 CorsPreflightFailure
            https://app.test   | DELETE |                   | 403 CorsPreflightFailure
            https://APP.test   | GET    |                   | 403 CorsPreflightFailure
                               | GET    |                   | 400 MissingRequiredHeader
            https://app.test   |        |                   | 400 MissingRequiredHeader
            """)
    void preflight(String origin, String method, String headers, String verdict) {
        set(server, "<Cors>" + RULE + "</Cors>");

        Reply reply = server.request("OPTIONS", "/anything")
                .scheme(null)
                .header("Origin", origin)
                .header("Access-Control-Request-Method", method)
                .header("Access-Control-Request-Headers", headers)
                .send();

        assertThat(reply.verdict()).isEqualTo(verdict);
        assertThat(reply.header("Access-Control-Allow-Origin")).isEqualTo(reply.status() == 200 ? origin : null);
        assertThat(reply.header("Access-Control-Allow-Headers")).isEqualTo(reply.status() == 200 ? headers : null);
    }

    @Test
    void actualRequestsAreServedEitherWayButSharedOnlyUnderARule() {
        TestRequest fromApp = server.request("GET", "/missing").header("Origin", "https://app.test");
        assertThat(fromApp.send().headers()).doesNotContainKeys("Access-Control-Allow-Origin", "Vary");

        set(server, "<Cors>" + RULE + "</Cors>");
        assertThat(fromApp.send().expect(404).headers())
                .containsEntry("Access-Control-Allow-Origin", "https://app.test")
                .containsEntry("Access-Control-Expose-Headers", "x-ms-request-id")
                .containsEntry("Vary", "Origin");
        assertThat(server.request("GET", "/things")
                        .header("Origin", "https://other.test")
                        .send()
                        .expect(200)
                        .headers())
                .containsEntry("Vary", "Origin")
                .doesNotContainKey("Access-Control-Allow-Origin");

        set(server, "<Cors>" + RULE.replace("https://app.test", "*") + "</Cors>");
        assertThat(fromApp.send().headers())
                .containsEntry("Access-Control-Allow-Origin", "*")
                .doesNotContainKey("Vary");
    }

    @Test
    void aRefusalBeforeTheBodyIsReadHasTheHeadersOfAnyOther() {
        set(server, "<Cors>" + RULE + "</Cors>");
        Supplier<TestRequest> fromApp = () -> server.request("PUT", TestServer.at("p", "r"))
                .header("Origin", "https://app.test")
                .header("x-ms-version", "2021-06-08");

        assertThat(fromApp.get()
                        .header("Content-Length", "5000000")
                        .send()
                        .expect(413)
                        .headers())
                .containsEntry("Access-Control-Allow-Origin", "https://app.test")
                .containsEntry("x-ms-version", "2021-06-08");
        for (String credential : List.of("SharedKey devstoreaccount1:wrong", "malformed")) {
            Reply small = fromApp.get()
                    .header("Authorization", credential)
                    .body(new byte[100])
                    .send();
            Reply large = fromApp.get()
                    .header("Authorization", credential)
                    .body(new byte[100_000])
                    .send();
            assertThat(large.verdict()).isEqualTo(small.verdict());
            assertThat(large.headers()).containsEntry("Access-Control-Allow-Origin", "https://app.test");
            assertThat(large.header("x-ms-version")).isEqualTo(small.header("x-ms-version"));
        }
    }

    private static Reply set(TestServer target, String sections) {
        return target.request("PUT", PROPERTIES)
                .header("Content-Type", "application/xml")
                .body("<StorageServiceProperties>" + sections + "</StorageServiceProperties>")
                .send();
    }
}

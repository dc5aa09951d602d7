package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.protocol.auth.AccountKey;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SasTest extends ServerTestBase {
    private static final String NO_PERMISSION = "403 AuthorizationPermissionMismatch";
    private static final String FAILED = "403 AuthenticationFailed";

    @ParameterizedTest
    @CsvSource({"GET, , r", "POST, , a", "PUT, *, u", "MERGE, *, u", "PUT, , au", "MERGE, , au", "DELETE, *, d"})
    void eachOperationNeedsItsLettersAndNoOthers(String method, String ifMatch, String needed) {
        for (String kind : List.of("tn=things", "ss=bt&srt=o")) {
            server.request("PUT", TestServer.at("p", "r")).body("{}").send();
            String etag = server.get(TestServer.at("p", "r")).header("ETag");
            Function<String, Reply> send =
                    letters -> server.request(method, method.equals("POST") ? "/things" : TestServer.at("p", "r"))
                            .header("If-Match", ifMatch)
                            .body(TestServer.entity("p", kind, ""))
                            .sas(sas(kind + "&sp=" + letters))
                            .send();

            needed.chars()
                    .forEach(letter -> assertThat(send.apply("raud".replace(Character.toString(letter), ""))
                                    .verdict())
                            .isEqualTo(NO_PERMISSION));
            assertThat(server.get(TestServer.at("p", "r")).header("ETag")).isEqualTo(etag);
            assertThat(send.apply(needed).status()).isLessThan(300);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tn=THINGS&sv=2012-02-12                        | 200
            tn=things&sv=2013-08-15                        | 200
            tn=things&sv=2015-02-21                        | 200
            tn=things&sv=2015-04-05                        | 200
            tn=things&sv=2099-01-01                        | 200
            ss=t&srt=o&sv=2015-04-05                       | 200
            ss=t&srt=o&sv=2020-12-06&sp=racupwdl           | 200
            ss=t&srt=o&sv=2013-08-15                       | 403 AuthenticationFailed
            tn=things&sv=                                  | 403 AuthenticationFailed
            tn=things&st=2001-01-01&se=2090-01-01T10:00Z   | 200
            tn=things&st=2089-01-01                        | 403 AuthenticationFailed
            tn=things&se=2001-01-01                        | 403 AuthenticationFailed
            tn=things&se=                                  | 403 AuthenticationFailed
            tn=things&se=never                             | 403 AuthenticationFailed
            tn=things&sp=ar                                | 403 AuthenticationFailed
            tn=things&srk=a                                | 403 AuthenticationFailed
            tn=things&si=unknown                           | 403 AuthenticationFailed
            tn=things&sip=127.0.0.1&spr=https,http         | 200
            tn=things&sip=127.0.0.0-200.0.0.0              | 200
            tn=things&sip=127.0.0.2-127.0.0.9              | 403 AuthorizationSourceIPMismatch
            ss=t&srt=o&sip=126.0.0.1                       | 403 AuthorizationSourceIPMismatch
            tn=things&spr=https                            | 403 AuthorizationProtocolMismatch
            tn=others                                      | 403 AuthorizationFailure
            tn=others&sv=2013-08-15                        | 404 ResourceNotFound
            ss=bq&srt=o                                    | 403 AuthorizationServiceMismatch
            ss=t&srt=sc                                    | 403 AuthorizationResourceTypeMismatch
            """)
    void terms(String fields, String verdict) {
        assertThat(server.request("GET", "/things")
                        .header("x-ms-version", null)
                        .header("Accept", "*/*")
                        .sas(sas(fields))
                        .send()
                        .verdict())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sp=r>sp=ra",
                "se=2090>se=2091",
                "tn=things>tn=others",
                "epk=p>epk=q",
                "epk=p&>",
                "sig=>sig=A",
                "sv=2019-02-02>sv=2019-07-07",
                "tn=things>ss=t&srt=sco"
            })
    void aTamperedTokenIsWorthNothing(String change) {
        String[] fromAndTo = change.split(">", -1);

        assertThat(server.request("GET", "/things")
                        .sas(sas("tn=things&epk=p").replace(fromAndTo[0], fromAndTo[1]))
                        .send()
                        .verdict())
                .isEqualTo(FAILED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            GET    | /Tables                             | ss=t&srt=c&sp=l        | 200
            GET    | /Tables                             | ss=t&srt=c&sp=r        | 403 AuthorizationPermissionMismatch
            POST   | /Tables                             | ss=t&srt=c&sp=c        | 201
            POST   | /Tables                             | ss=t&srt=c&sp=a        | 403 AuthorizationPermissionMismatch
            DELETE | /Tables('things')                   | ss=t&srt=c&sp=d        | 204
            DELETE | /Tables('things')                   | ss=t&srt=o&sp=d        | 403 AuthorizationResourceTypeMismatch
            GET    | /?restype=service&comp=properties   | ss=t&srt=s&sp=r        | 200
            GET    | /?restype=service&comp=stats        | ss=t&srt=s&sp=w        | 403 AuthorizationPermissionMismatch
            GET    | /things?comp=acl                    | ss=t&srt=sco&sp=rwdlac | 403 AuthorizationFailure
            GET    | /things?comp=acl                    | tn=things&sp=raud      | 403 AuthorizationFailure
            GET    | /Tables                             | tn=things&sp=raud      | 403 AuthorizationFailure
            DELETE | /Tables('things')                   | tn=things&sp=raud      | 403 AuthorizationFailure
            """)
    void operationsBeyondEntities(String method, String resource, String fields, String verdict) {
        assertThat(server.request(method, resource)
                        .body("{\"TableName\":\"others\"}")
                        .sas(sas(fields))
                        .send()
                        .verdict())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "spk=b, b/1 b/2 c/1 c/2",
        "epk=b, a/1 a/2 b/1 b/2",
        "spk=a&srk=2&epk=c&erk=1, a/2 b/1 b/2 c/1",
        "spk=b&srk=2&epk=b&erk=2, b/2"
    })
    void aKeyRangeClipsQueriesAndHidesOrProtectsTheRest(String range, String visibleKeys) {
        List<String> visible = List.of(visibleKeys.split(" ", -1));
        String token = sas("tn=things&sp=raud&" + range);
        Stream.of("a", "b", "c")
                .forEach(partition -> Stream.of("1", "2").forEach(row -> server.insert(partition, row, "")));

        Reply page = server.request(
                        "GET", "/things?$filter=true+or+RowKey+ne+''&NextPartitionKey=1!0!&$top=" + visible.size())
                .sas(token)
                .send();
        assertThat(page.keys()).isEqualTo(visible);
        assertThat(page.continuation()).isEmpty();
        for (String key : server.keys()) {
            String url = TestServer.at(key.substring(0, 1), key.substring(2));
            assertThat(server.request("GET", url).sas(token).send().verdict())
                    .isEqualTo(visible.contains(key) ? "200" : "404 ResourceNotFound");
            assertThat(server.request("DELETE", url)
                            .header("If-Match", "*")
                            .sas(token)
                            .send()
                            .verdict())
                    .isEqualTo(visible.contains(key) ? "204" : "403 AuthorizationFailure");
        }
        assertThat(server.keys()).hasSize(6 - visible.size());
    }

    @Test
    void noFilterMakesAContinuationNameAKeyOutsideTheRange() {
        for (int batch = 0; batch < 12; batch++) {
            TestBatch inserts = new TestBatch();
            IntStream.range(100 * batch, 100 * batch + 100)
                    .forEach(row -> inserts.insert("a", "%04d".formatted(row), ""));
            inserts.to(server).send();
        }

        Reply page = server.request("GET", "/things?$top=1&$filter=false" + "+or+RowKey+ne+'x'".repeat(3000))
                .sas(sas("tn=things&epk=a&erk=0000"))
                .send();

        assertThat(page.keys()).containsExactly("a/0000");
        assertThat(page.continuation()).isEmpty();
    }

    @Test
    void eachOperationOfABatchIsChecked() {
        String token = sas("tn=things&sp=a&epk=p&erk=m");

        Reply outOfRange = new TestBatch()
                .insert("p", "a", "")
                .insert("p", "z", "")
                .to(server)
                .sas(token)
                .send()
                .parts()
                .get(0);
        Reply upsert = new TestBatch()
                .insert("p", "a", "")
                .add("PUT", TestServer.at("p", "b"), "{}")
                .to(server)
                .sas(token)
                .send()
                .parts()
                .get(0);

        assertThat(List.of(outOfRange, upsert))
                .extracting(Reply::verdict)
                .containsExactly("403 AuthorizationFailure", NO_PERMISSION);
        assertThat(List.of(outOfRange, upsert)).allMatch(part -> part.message().startsWith("1:"));
        assertThat(server.keys()).isEmpty();
    }

    @Test
    void aStoredPolicyGivesTheTermsUntilItIsChangedOrRemoved() {
        TestRequest read = server.request("GET", "/things").sas(sas("tn=things&si=readers&sp=&se="));

        setPolicy("<Expiry>2090-01-01</Expiry><Permission>r</Permission>");
        assertThat(read.send().verdict()).isEqualTo("200");
        assertThat(server.request("GET", "/things")
                        .sas(sas("tn=things&si=readers&se="))
                        .send()
                        .status())
                .as("permissions in both")
                .isEqualTo(400);
        setPolicy("<Expiry>2090-01-01</Expiry><Permission>a</Permission>");
        assertThat(read.send().verdict()).isEqualTo(NO_PERMISSION);
        setPolicy("<Permission>r</Permission>");
        assertThat(read.send().verdict()).as("no expiry").isEqualTo(FAILED);
        setPolicy("<Expiry>2090-01-01</Expiry><Permission>r</Permission>");
        server.request("PUT", "/things?comp=acl").send().expect(204);
        assertThat(read.send().verdict()).isEqualTo(FAILED);
    }

    private void setPolicy(String terms) {
        server.request("PUT", "/things?comp=acl")
                .body("<SignedIdentifiers><SignedIdentifier><Id>readers</Id><AccessPolicy>" + terms
                        + "</AccessPolicy></SignedIdentifier></SignedIdentifiers>")
                .send()
                .expect(204);
    }

    /** Signs the fields, with a version, an expiry and read permission unless they say otherwise. */
    private static String sas(String overrides) {
        Map<String, String> fields = new TreeMap<>(Map.of("sv", "2019-02-02", "se", "2090-01-01T00:00:00Z", "sp", "r"));
        Stream.of(overrides.split("&", -1))
                .map(field -> field.split("=", 2))
                .forEach(field -> fields.put(field[0], field[1]));
        String version = fields.get("sv");
        String resource = (version.compareTo("2015-02-21") >= 0 ? "/table" : "") + "/devstoreaccount1/"
                + fields.getOrDefault("tn", "").toLowerCase(Locale.ROOT);
        String layout = fields.containsKey("ss")
                ? "account sp ss srt st se sip spr sv " + (version.compareTo("2020-12-06") >= 0 ? "ses " : "")
                : "sp st se resource si " + (version.compareTo("2015-04-05") >= 0 ? "sip spr " : "")
                        + "sv spk srk epk erk";
        Map<String, String> signed = new HashMap<>(fields);
        signed.putAll(Map.of("account", TestServer.DEVELOPMENT, "resource", resource));
        fields.put(
                "sig",
                TestRequest.sign(
                        AccountKey.DEVELOPMENT_KEY,
                        Stream.of(layout.split(" ", -1))
                                .map(name -> signed.getOrDefault(name, ""))
                                .collect(Collectors.joining("\n"))));
        return fields.entrySet().stream()
                .filter(field -> !field.getValue().isEmpty())
                .map(field -> field.getKey() + "=" + TestServer.encode(field.getValue()))
                .collect(Collectors.joining("&"));
    }
}

package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablesTest extends ServerTestBase {
    @ParameterizedTest
    @CsvSource({
        "abc, 201",
        "THINGS, 409 TableAlreadyExists",
        "ab, 400 OutOfRangeInput",
        "1abc, 400 InvalidResourceName",
        "a-b-c, 400 InvalidResourceName",
        "caf\u00e9, 400 InvalidResourceName",
        "tAbLeS, 400 InvalidInput"
    })
    void names(String name, String verdict) {
        assertThat(server.createTable(name).verdict()).isEqualTo(verdict);
    }

    @Test
    void aNameMayHave63Characters() {
        assertThat(server.createTable("a".repeat(63)).verdict()).isEqualTo("201");
        assertThat(server.createTable("a".repeat(64)).verdict()).isEqualTo("400 OutOfRangeInput");
    }

    @Test
    void tablesAreFoundInAnyCaseAndListedInTheirOwn() {
        Stream.of("Zebra", "apple", "Mango").forEach(server::createTable);

        assertThat(server.get("/Tables('ZEBRA')").json().get("TableName").asText())
                .isEqualTo("Zebra");
        Reply first = server.get("/Tables?$top=3");
        assertThat(first.keys()).containsExactly("apple", "Mango", "things");
        Reply second = server.get("/Tables()?$top=3" + first.continuation());
        assertThat(second.keys()).containsExactly("Zebra");
        assertThat(second.continuation()).isEmpty();
        assertThat(server.get("/Tables?$filter=TableName+ge+'a'+and+TableName+lt+'a%7B'+or+TableName+eq+'Mango'")
                        .keys())
                .containsExactly("apple", "Mango");
        assertThat(server.get("/Tables?$filter=Other+ne+'a'").keys()).isEmpty();
    }

    @Test
    void aDeletedTableIsGoneWithItsEntities() {
        server.insert("p", "r", "").expect(201);
        server.request("DELETE", "/Tables('Things')").send().expect(204);

        assertThat(server.request("DELETE", "/Tables('things')").send().verdict())
                .isEqualTo("404 ResourceNotFound");
        assertThat(server.request("DELETE", "/Tables('-')").send().verdict()).isEqualTo("404 ResourceNotFound");
        assertThat(server.get("/things()").verdict()).isEqualTo("404 TableNotFound");
        assertThat(server.insert("p", "r", "").verdict()).isEqualTo("404 TableNotFound");
        assertThat(server.withTable().keys()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            PUT    | /Tables                                         | 405 MethodNotAllowed
            DELETE | /things                                         | 405 MethodNotAllowed
            TRACE  | /things                                         | 405 UnsupportedHttpVerb
            GET    | /$batch                                         | 405 MethodNotAllowed
            GET    | /                                               | 400 InvalidUri
            GET    | /things/more                                    | 400 InvalidUri
            GET    | /things%zz                                      | 400 InvalidUri
            GET    | /things(PartitionKey='%ff',RowKey='r')          | 400 InvalidUri
            GET    | /things?$filter=%                               | 400 InvalidUri
            GET    | /things(PartitionKey='p')                       | 400 InvalidInput
            GET    | /things(PartitionKey='p',RowKey='r'             | 400 InvalidInput
            GET    | /things(PartitionKey='p',RowKey=5)              | 400 InvalidInput
            GET    | /things(PartitionKey='p'RowKey='r')             | 400 InvalidInput
            GET    | /things(PartitionKey='p',RowKey='r',RowKey='s') | 400 InvalidInput
            GET    | /things(RowKey='r',%20PartitionKey='p')         | 404 ResourceNotFound
            GET    | /th()                                           | 400 OutOfRangeInput
            GET    | /things?comp=list                               | 400 InvalidQueryParameterValue
            GET    | /things/$count                                  | 501 NotImplemented
            GET    | /things?timeout=30&other=1                      | 200
            """)
    void routes(String method, String resource, String verdict) {
        assertThat(server.request(method, resource).send().verdict()).isEqualTo(verdict);
    }
}

package io.tablerock.interchange.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.Ticks;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class AzuriteFileTest {
    private static final String GUID = "0f8fad5b-d9cb-469f-a165-70867728950e";
    private static final String FILE = """
            {"filename":"f","collections":[
            {"name":"$SERVICES_COLLECTION$","data":[{"accountName":"one","cors":[]}],"idIndex":null},
            {"name":"$TABLES_COLLECTION$","data":[{"account":"one","table":"People","tableAcl":[{"id":"x"}],"$loki":1},
              {"account":"two","table":"Empty"},{"account":"two","table":"Bare"}],"binaryIndices":{"table":{"values":[0]}}},
            {"name":"one$dropped","data":[{"PartitionKey":"x","RowKey":"y","properties":{}}]},
            {"name":"one$people","data":[
              {"PartitionKey":"p","RowKey":"1","properties":{"PartitionKey":"p","RowKey":"1","Timestamp":"2024-05-01T10:00:00Z",
                "d":1,"d@odata.type":"Edm.Double","i":1,"g":"%s","g@odata.type":"Edm.Guid","old":"%s","old@odata.type":"Edm.Guid"},
                "lastModifiedTime":"2024-05-01T10:00:00.1234567Z","eTag":"e","meta":{"revision":0},"$loki":1}],"maxId":1},
            {"name":"two$empty","data":[]}],"databaseVersion":1.5}
            """.formatted(Base64.getEncoder().encodeToString(GUID.getBytes(UTF_8)), GUID);

    @Test
    void everyListedTableComesWithItsRowsAndTypes() throws IOException {
        assertThat(contentsOf(FILE))
                .containsExactly(
                        "one.People",
                        "p/1 d:Double=1.0 i:Int32=1 g:Guid=" + GUID + " old:Guid=" + GUID
                                + " at 2024-05-01T10:00:00.1234567Z",
                        "two.Empty",
                        "two.Bare");
        assertThat(contentsOf("")).isEmpty();
    }

    @Test
    void tablesCanBePassedOver() throws IOException {
        try (AzuriteFile file = new AzuriteFile(new ByteArrayInputStream(FILE.getBytes(UTF_8)))) {
            assertThat(List.of(file.nextTable(), file.nextTable(), file.nextTable()))
                    .isEqualTo(file.tables());
        }
    }

    @Test
    void aRowThatAzureWouldRefuseIsNamed() {
        assertThatThrownBy(() -> contentsOf(FILE.replace("\"i\"", "\"i-j\"")))
                .hasMessageStartingWith("table People, key ('p', '1'): 'i-j' cannot name a property");
    }

    @Test
    void tablesThatDifferOnlyInCaseAreRefusedRatherThanOneLeftOut() {
        assertThatThrownBy(() -> contentsOf(FILE.replace("Bare", "EMPTY")))
                .hasMessage("to Azure, Empty and EMPTY are the same table");
    }

    @Test
    void aFileCutAnywhereOrOfAnotherKindIsRefused() {
        for (int length = 1; length < FILE.strip().length(); length++) {
            String cut = FILE.substring(0, length);
            assertThatThrownBy(() -> contentsOf(cut), cut).isInstanceOf(BadInputException.class);
        }
        assertThatThrownBy(() -> contentsOf("{\"a\":1}")).hasMessageStartingWith("this is not Azurite's");
    }

    private static List<String> contentsOf(String text) throws IOException {
        List<String> contents = new ArrayList<>();
        try (AzuriteFile file = new AzuriteFile(new ByteArrayInputStream(text.getBytes(UTF_8)))) {
            for (AzuriteFile.Table table = file.nextTable(); table != null; table = file.nextTable()) {
                contents.add(table.account() + "." + table.name());
                for (Entity entity = file.nextEntity(); entity != null; entity = file.nextEntity()) {
                    contents.add(Rows.describe(entity.key(), entity.properties()) + " at "
                            + Ticks.format(entity.timestamp()));
                }
            }
        }
        return contents;
    }
}

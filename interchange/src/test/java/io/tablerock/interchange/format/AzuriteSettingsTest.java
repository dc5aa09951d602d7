package io.tablerock.interchange.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonParser;
import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.CorsRule;
import io.tablerock.protocol.model.Ticks;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class AzuriteSettingsTest {
    private static final String TABLE = """
            {"table":"People","tableAcl":[{"id":"bare","accessPolicy":null},
              {"id":"readers","accessPolicy":{"expiry":"2099-01-01T00:00:00Z","permission":"r"}}]}""";
    private static final String ACCOUNT = """
            {"accountName":"one","cors":[
              {"allowedOrigins":"http://a, http://b","allowedMethods":"GET","allowedHeaders":"","maxAgeInSeconds":5}]}""";

    @Test
    void absentPartsStayAbsent() throws IOException {
        assertThat(settings(TABLE).accessPolicies())
                .containsExactly(
                        new AccessPolicy("bare", null, null, null),
                        new AccessPolicy("readers", null, Ticks.parse("2099-01-01T00:00:00Z"), "r"));
        assertThat(settings(ACCOUNT).serviceProperties().cors())
                .containsExactly(
                        new CorsRule(List.of("http://a", "http://b"), List.of("GET"), List.of(), List.of(), 5));
    }

    @Test
    void whatAzureWouldRefuseIsNamed() {
        for (String table : List.of(TABLE.replace("\"r\"", "\"rw\""), TABLE.replace("2099-01", "2099-13"))) {
            assertThatThrownBy(() -> settings(table).accessPolicies())
                    .hasMessage("Azure would refuse the access policies of table People");
        }
        for (String account : List.of(ACCOUNT.replace("GET", "FETCH"), ACCOUNT.replace(":5", ":5.5"))) {
            assertThatThrownBy(() -> settings(account).serviceProperties())
                    .hasMessage("Azure would refuse the CORS rules of account one");
        }
    }

    private static AzuriteSettings settings(String json) throws IOException {
        try (JsonParser parser = JsonFields.FACTORY.createParser(json)) {
            parser.nextToken();
            return new AzuriteSettings(parser);
        }
    }
}

package io.tablerock.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionStringTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UseDevelopmentStorage=true                                          | http://127.0.0.1:10002/devstoreaccount1/
            UseDevelopmentStorage=true;DevelopmentStorageProxyUri=http://tables/ | http://tables:10002/devstoreaccount1/
            UseDevelopmentStorage=true;DevelopmentStorageProxyUri=https://tables:8 | https://tables:8/devstoreaccount1/
            UseDevelopmentStorage=true;TableEndpoint=http://tables:8/devstoreaccount1 | http://tables:8/devstoreaccount1/
            accountname=shop; accountkey=a2V5;                                  | https://shop.table.core.windows.net/
            """)
    void theEndpointIsTheOneThatTheTextNames(String text, String endpoint) {
        ConnectionString connection = ConnectionString.parse(text);

        assertThat(connection).hasToString(endpoint);
        assertThat(connection.key()).isNotNull();
    }
}

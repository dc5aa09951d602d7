package io.tablerock.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.interchange.format.Row;
import io.tablerock.protocol.model.EdmType;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntityArgumentsTest {

    @ParameterizedTest
    @CsvSource({
        "36,INT32",
        "1714557600000000000,INT64",
        "9999999999999999999,STRING",
        "3.14159265359,DOUBLE",
        "-1714557600.25,DOUBLE",
        "0.12345678901234567891,STRING",
        "007,STRING",
        "1e3,STRING",
        "true,BOOLEAN"
    })
    void aValueIsANumberIfItIsPlainlyOneAndLosesNoDigit(String value, EdmType type) {
        Row row = EntityArguments.parse(List.of("p", "r", "a=" + value));

        assertThat(row.properties().get("a").type()).isEqualTo(type);
    }
}

package io.tablerock.protocol.payload;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.tablerock.protocol.model.ByteWriter;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonTextTest {
    @Test
    void everyCharacterInEveryPositionReadsBackFromAscii() throws IOException {
        JsonFactory json = new JsonFactory();
        for (int unit : IntStream.concat(IntStream.range(0, 0x100), IntStream.of(0x7ff, 0x800, 0xd83d, 0xffff))
                .toArray()) {
            for (int position = 0; position < 18; position++) {
                String text = "a".repeat(position) + (char) unit + "b".repeat(17 - position);
                String written = JsonText.write(new ByteWriter(0).put('"'), text)
                        .put('"')
                        .toString();

                assertThat(written).matches("[ -\\x7f]*");
                try (JsonParser parser = json.createParser(written)) {
                    assertThat(parser.nextTextValue()).isEqualTo(text);
                }
            }
        }
    }
}

package io.tablerock.protocol.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SortableTextTest {
    private static final char[] UNITS = {
        0, 1, ' ', 'a', 'b', 0x7f, 0x80, 0x7ff, 0x800, 0xd7ff, 0xd83d, 0xde00, 0xe000, 0xffff
    };

    @Test
    void bytesSortAsTheirStringsDoAndDecodeToThem() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            String first = text(random);
            String second = text(random);
            byte[] bytes = SortableText.encode(first);
            assertThat(Integer.signum(Arrays.compareUnsigned(bytes, SortableText.encode(second))))
                    .isEqualTo(Integer.signum(first.compareTo(second)));
            assertThat(SortableText.decode(bytes, 0, bytes.length)).isEqualTo(first);
            assertThat(SortableText.length(bytes, 0, bytes.length)).isEqualTo(first.length());
        }
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(4), 0, UNITS.length).forEach(index -> text.append(UNITS[index]));
        return text.toString();
    }
}

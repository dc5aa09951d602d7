package io.tablerock.protocol.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TicksTest {
    @Test
    void agreesWithTheJdkOverTheWholeRange() {
        long end = Ticks.parse("9999-12-31T23:59:59.9999999Z");
        new Random(2).longs(20_000, 0, end).forEach(ticks -> {
            assertThat(Instant.parse(Ticks.format(ticks))).isEqualTo(Ticks.toInstant(ticks));
            assertThat(Ticks.parse(Ticks.toInstant(ticks).toString())).isEqualTo(ticks);
            assertThat(Ticks.of(Ticks.toInstant(ticks))).isEqualTo(ticks);
        });
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            1601-01-01T00:00:00Z,             1601-01-01T00:00:00Z
            2020-02-29T10:20:30.2000000Z,     2020-02-29T10:20:30.2Z
            2020-02-29T10:20:00.0000000Z,     2020-02-29T10:20:00Z
            2020-02-29T10:20:30.123456789Z,   2020-02-29T10:20:30.1234567Z
            2020-02-29T10:20:30,              2020-02-29T10:20:30Z
            2020-02-29T10:20Z,                2020-02-29T10:20:00Z
            2020-02-29,                       2020-02-29T00:00:00Z
            2020-03-01T00:10:00+05:30,        2020-02-29T18:40:00Z
            2020-02-29T23:00:00.5-01:00,      2020-03-01T00:00:00.5Z
            """)
    void readsEverySpellingAndWritesOne(String given, String written) {
        assertThat(Ticks.format(Ticks.parse(given))).isEqualTo(written);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "2021-02-29",
                "2020-1-1",
                "2020-01-01T24:00:00Z",
                "2020-01-01T10:00:60Z",
                "2020-01-01T10:00:00.Z",
                "2020-01-01T10:00:00Zx",
                "2020-01-01 10:00:00",
                "2020-01-01T10:00:00+25:00",
                "2020-01-01T10:00:00.1234567890Z"
            })
    void refusesWhatIsNoTime(String text) {
        assertThat(Ticks.parse(text)).isEqualTo(Ticks.INVALID);
    }

    @Test
    void theEpochIs1601() {
        assertThat(Ticks.of(Instant.EPOCH)).isEqualTo(116_444_736_000_000_000L);
    }
}

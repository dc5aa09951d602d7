package io.tablerock.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.cli.console.CommandException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationTextTest {
    @ParameterizedTest
    @CsvSource({
        "90s,1m30s",
        "15m,15m",
        "12H,12h",
        "2w,14d",
        "1d12h,1d12h",
        "' 7 Days ',7d",
        "1 hour 30 min,1h30m",
        "P30D,30d",
        "PT5M,5m",
        "36500d,36500d"
    })
    void readsWhatPeopleType(String typed, String shown) {
        assertThat(DurationText.format(DurationText.parse(typed))).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "30",
                "6M",
                "3mo",
                "1y",
                "1.5h",
                "-5m",
                "5m!",
                "h",
                "0s",
                "36501d",
                "P1M",
                "PT0.5S",
                "-PT5M",
                "9999999999w",
                "99999999999s"
            })
    void refusesWhatIsAmbiguousOrOutOfRange(String typed) {
        assertThatThrownBy(() -> DurationText.parse(typed)).isInstanceOf(CommandException.class);
    }
}

package io.tablerock.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.cli.console.Confirmation;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Stdout;
import io.tablerock.protocol.model.TableName;
import java.time.Duration;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code tablerock ttl}. */
@Command(
        name = "ttl",
        description = "Let the rows of a table expire some time after their last write. Tablerock only.",
        footer = {
            "%nExamples:",
            "  tablerock ttl set sessions 30d",
            "  tablerock ttl show sessions",
            "  tablerock ttl clear sessions"
        })
public final class TtlCommand {
    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Mixin
    private JsonOption json = new JsonOption();

    @Command(name = "set", description = "Say how many rows would expire at once, ask, and set the time to live.")
    void set(
            @Parameters(paramLabel = "TABLE") TableName table,
            @Parameters(paramLabel = "DURATION", description = "Such as 90s, 15m, 12h, 30d, 2w or 1d12h.") String text,
            @Mixin Confirmation confirmation) {
        Duration time = DurationText.parse(text);
        String path = pathOf(table) + "/" + time.toSeconds();
        long rows = service.admin().send("GET", path, null).path("expiringRows").asLong();
        String toll = rows + (rows == 1 ? " row" : " rows");
        String rule = DurationText.format(time) + " after their last write";
        confirmation.require("expire " + toll + " of " + table + " at " + service.connection()
                + " now and for good, and others " + rule);
        service.admin().send("POST", path, null);
        json.report(
                Map.of("seconds", time.toSeconds(), "expiredRows", rows),
                "Rows of " + table + " now expire " + rule + ". That expired " + toll + ".");
    }

    @Command(name = "show", description = "Print the time to live, or 'off'.")
    void show(@Parameters(paramLabel = "TABLE") TableName table) {
        JsonNode setting = service.admin().send("GET", pathOf(table), null);
        long seconds = setting.path("seconds").asLong();
        json.print(setting, () -> Stdout.line(seconds == 0 ? "off" : DurationText.format(Duration.ofSeconds(seconds))));
    }

    @Command(name = "clear", description = "Stop expiring rows. Those that have expired do not come back.")
    void clear(@Parameters(paramLabel = "TABLE") TableName table) {
        service.admin().send("DELETE", pathOf(table), null);
        json.report(Map.of("cleared", table.toString()), "Rows of " + table + " no longer expire.");
    }

    private static String pathOf(TableName table) {
        return "tables/" + table + "/ttl";
    }
}

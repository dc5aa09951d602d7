package io.tablerock.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.cli.client.AdminClient;
import io.tablerock.cli.client.ServiceClient;
import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Stdout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tablerock health}. */
@Command(
        name = "health",
        description =
                "Succeed if the service answers, takes the connection string if one is given, and is not read-only.",
        footer = {"%nExample:", "  until tablerock health; do sleep 1; done"})
public final class HealthCommand implements Runnable {
    @Mixin
    private JsonOption json = new JsonOption();

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Override
    public void run() {
        ServiceClient client = service.client();
        JsonNode health = new AdminClient(client).health();
        if (health.has("reason")) {
            json.print(health, () -> {});
            throw new CommandException(
                    client.connection() + " is " + health.path("status").asText() + ": "
                            + health.path("reason").asText());
        }
        if (service.isGiven() || !health.has("status")) {
            client.send("GET", "Tables?$top=1", null);
        }
        json.print(Json.object("status", "ok"), () -> Stdout.line("ok"));
    }
}

package io.tablerock.cli.command;

import io.tablerock.cli.client.AdminClient;
import io.tablerock.cli.client.ServiceClient;
import io.tablerock.cli.client.Tables;
import io.tablerock.cli.console.Confirmation;
import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tablerock reset}. */
@Command(
        name = "reset",
        description = "Delete every table of the account. Instant on Tablerock.",
        footer = {"%nExample:", "  tablerock reset --yes"})
public final class ResetCommand implements Runnable {
    @Mixin
    private Confirmation confirmation = new Confirmation();

    @Mixin
    private JsonOption json = new JsonOption();

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Override
    public void run() {
        confirmation.require("delete every table at " + service.connection());
        AdminClient admin = service.admin();
        if (admin.isAvailable()) {
            admin.send("POST", "reset", null);
        } else {
            Tables tables = new Tables(ServiceClient.forBulkWork(service.connection()));
            tables.list().forEach(table -> tables.delete(table, true));
        }
        json.report(Json.object("reset", true), "Deleted every table.");
    }
}

package io.tablerock.cli.command;

import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Stdout;
import java.security.SecureRandom;
import java.util.Base64;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tablerock keygen}. */
@Command(
        name = "keygen",
        description = "Print a new random account key.",
        footer = {"%nExample:", "  echo \"shop:$(tablerock keygen)\" >> accounts.txt"})
public final class KeygenCommand implements Runnable {
    /** As long as Azure's. */
    private static final int KEY_BYTES = 64;

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    public void run() {
        byte[] secret = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(secret);
        String key = Base64.getEncoder().encodeToString(secret);
        json.print(Json.object("key", key), () -> Stdout.line(key));
    }
}

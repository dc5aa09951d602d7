package io.tablerock.cli;

import io.tablerock.cli.command.AdviseCommand;
import io.tablerock.cli.command.BackupCommand;
import io.tablerock.cli.command.CopyCommand;
import io.tablerock.cli.command.CountCommand;
import io.tablerock.cli.command.EntityCommand;
import io.tablerock.cli.command.ExplainCommand;
import io.tablerock.cli.command.ExportCommand;
import io.tablerock.cli.command.HealthCommand;
import io.tablerock.cli.command.ImportAzuriteCommand;
import io.tablerock.cli.command.ImportCommand;
import io.tablerock.cli.command.IndexCommand;
import io.tablerock.cli.command.KeygenCommand;
import io.tablerock.cli.command.PurgeCommand;
import io.tablerock.cli.command.QueryCommand;
import io.tablerock.cli.command.ResetCommand;
import io.tablerock.cli.command.RestoreCommand;
import io.tablerock.cli.command.SasCommand;
import io.tablerock.cli.command.TableCommand;
import io.tablerock.cli.command.TtlCommand;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every command, in the order of the help. Picocli takes milliseconds to inspect each, so it gets only those needed. */
final class Subcommands {
    private static final Map<String, Class<?>> BY_NAME = new LinkedHashMap<>();

    static {
        BY_NAME.put("serve", ServeCommand.class);
        BY_NAME.put("table", TableCommand.class);
        BY_NAME.put("entity", EntityCommand.class);
        BY_NAME.put("query", QueryCommand.class);
        BY_NAME.put("count", CountCommand.class);
        BY_NAME.put("purge", PurgeCommand.class);
        BY_NAME.put("reset", ResetCommand.class);
        BY_NAME.put("import", ImportCommand.class);
        BY_NAME.put("export", ExportCommand.class);
        BY_NAME.put("copy", CopyCommand.class);
        BY_NAME.put("import-azurite", ImportAzuriteCommand.class);
        BY_NAME.put("index", IndexCommand.class);
        BY_NAME.put("ttl", TtlCommand.class);
        BY_NAME.put("explain", ExplainCommand.class);
        BY_NAME.put("advise", AdviseCommand.class);
        BY_NAME.put("backup", BackupCommand.class);
        BY_NAME.put("restore", RestoreCommand.class);
        BY_NAME.put("sas", SasCommand.class);
        BY_NAME.put("keygen", KeygenCommand.class);
        BY_NAME.put("health", HealthCommand.class);
        BY_NAME.put("completion", CompletionCommand.class);
        BY_NAME.put("azurite", AzuriteCommand.AllServices.class);
        BY_NAME.put("azurite-table", AzuriteCommand.TablesOnly.class);
        BY_NAME.put("verify", VerifyCommand.class);
        BY_NAME.put("repair", RepairCommand.class);
        BY_NAME.put("warm-up", WarmUpCommand.class);
    }

    private Subcommands() {}

    static Collection<Class<?>> all() {
        return BY_NAME.values();
    }

    /** The command that the arguments name, or else all of them, for the help and for suggestions. */
    static Collection<Class<?>> neededFor(String[] arguments) {
        Class<?> named = arguments.length == 0 ? null : BY_NAME.get(arguments[0]);
        return named == null ? all() : List.of(named);
    }
}

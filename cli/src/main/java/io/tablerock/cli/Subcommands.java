package io.tablerock.cli;

import io.tablerock.cli.command.AdviseCommand;
import io.tablerock.cli.command.ExplainCommand;
import io.tablerock.cli.command.IndexCommand;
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
        BY_NAME.put("index", IndexCommand.class);
        BY_NAME.put("ttl", TtlCommand.class);
        BY_NAME.put("explain", ExplainCommand.class);
        BY_NAME.put("advise", AdviseCommand.class);
        BY_NAME.put("azurite", AzuriteCommand.AllServices.class);
        BY_NAME.put("azurite-table", AzuriteCommand.TablesOnly.class);
        BY_NAME.put("warm-up", WarmUpCommand.class);
    }

    private Subcommands() {}

    /** The command that the arguments name, or else all of them, for the help and for suggestions. */
    static Collection<Class<?>> neededFor(String[] arguments) {
        Class<?> named = arguments.length == 0 ? null : BY_NAME.get(arguments[0]);
        return named == null ? BY_NAME.values() : List.of(named);
    }
}

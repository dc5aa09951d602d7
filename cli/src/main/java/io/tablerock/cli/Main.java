package io.tablerock.cli;

import io.tablerock.engine.store.StoreException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point. A failure that the user can mend is one line on stderr, and exit status 1; misuse is status 2. */
@Command(
        name = "tablerock",
        description = "A self-hosted server for the Azure Table Storage API.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        subcommands = {ServeCommand.class, TableCommand.class, WarmUpCommand.class})
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setParameterExceptionHandler((misuse, unused) -> explainMisuse(misuse))
                .setExecutionExceptionHandler((failure, command, unused) -> explainFailure(failure, command))
                .execute(arguments));
    }

    private static int explainMisuse(CommandLine.ParameterException misuse) {
        CommandLine command = misuse.getCommandLine();
        command.getErr()
                .println("tablerock: " + misuse.getMessage() + " (see '"
                        + command.getCommandSpec().qualifiedName() + " --help')");
        CommandLine.UnmatchedArgumentException.printSuggestions(misuse, command.getErr());
        return CommandLine.ExitCode.USAGE;
    }

    private static int explainFailure(Exception failure, CommandLine command) throws Exception {
        if (!(failure instanceof IllegalArgumentException
                || failure instanceof StoreException
                || failure instanceof CommandException)) {
            throw failure;
        }
        command.getErr().println("tablerock: " + failure.getMessage());
        return CommandLine.ExitCode.SOFTWARE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"tablerock " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}

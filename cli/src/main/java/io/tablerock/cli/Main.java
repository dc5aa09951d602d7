package io.tablerock.cli;

import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Stderr;
import io.tablerock.cli.console.Stdout;
import io.tablerock.engine.store.StoreException;
import io.tablerock.interchange.format.BadInputException;
import io.tablerock.protocol.model.TableName;
import java.io.UncheckedIOException;
import java.util.Collection;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. A failure that the user can mend is one line on stderr, and exit status 1; misuse is status 2. */
@Command(
        name = "tablerock",
        description = "A self-hosted server for the Azure Table Storage API, and a command line for any such service.",
        abbreviateSynopsis = true,
        sortOptions = false,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class)
public final class Main {
    /** What a shell reports for a program that SIGPIPE ended. */
    private static final int STATUS_PIPE_CLOSED = 141;

    // Picocli's own versions of these two are named by variables, which are off so that values are taken literally.
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean helpWanted;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            scope = ScopeType.INHERIT,
            description = "Print the version.")
    boolean versionWanted;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(commandLine(Subcommands.neededFor(arguments)).execute(arguments));
    }

    static CommandLine commandLine(Collection<Class<?>> subcommands) {
        CommandLine root = new CommandLine(new Main());
        subcommands.forEach(root::addSubcommand);
        return literal(root)
                .registerConverter(TableName.class, Main::tableNamed)
                .setParameterExceptionHandler((misuse, unused) -> explainMisuse(misuse))
                .setExecutionExceptionHandler((failure, command, unused) -> explainFailure(failure));
    }

    /** Has a command take arguments as they are typed, with {@code @} and {@code $} meaning nothing. */
    static CommandLine literal(CommandLine command) {
        return command.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setInterpolateVariables(false);
    }

    private static TableName tableNamed(String text) {
        if (!TableName.isLegal(text)) {
            throw new CommandLine.TypeConversionException(
                    "'" + text
                            + "' cannot name a table: use 3 to 63 letters and digits, starting with a letter, other than 'Tables'");
        }
        return TableName.of(text);
    }

    private static int explainMisuse(CommandLine.ParameterException misuse) {
        CommandLine command = misuse.getCommandLine();
        Stderr.complain(
                misuse.getMessage() + " (see '" + command.getCommandSpec().qualifiedName() + " --help')");
        CommandLine.UnmatchedArgumentException.printSuggestions(misuse, command.getErr());
        return CommandLine.ExitCode.USAGE;
    }

    private static int explainFailure(Exception failure) throws Exception {
        if (failure instanceof Stdout.ClosedException) {
            return STATUS_PIPE_CLOSED;
        }
        if (!(failure instanceof UncheckedIOException
                || failure instanceof IllegalArgumentException
                || failure instanceof BadInputException
                || failure instanceof StoreException
                || failure instanceof CommandException)) {
            throw failure;
        }
        Stderr.complain(CommandException.messageOf(failure));
        return CommandLine.ExitCode.SOFTWARE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"tablerock " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}

package io.tablerock.cli;

import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Stderr;
import io.tablerock.cli.console.Stdout;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code serve} under Azurite's names, with its flags and their defaults. Variables reach the rest of its options. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class AzuriteCommand implements Callable<Integer> {
    @Command(name = "azurite", description = "Serve tables, taking the flags of Azurite's own command.")
    static final class AllServices extends AzuriteCommand {
        @Override
        void announce(URI listening) {
            Stdout.line("Tablerock serves tables only: nothing listens on Azurite's blob and queue ports.");
            Stdout.line("Azurite Table service is successfully listening at " + listening);
        }
    }

    @Command(name = "azurite-table", description = "Serve tables, taking the flags of Azurite's table command.")
    static final class TablesOnly extends AzuriteCommand {
        @Override
        void announce(URI listening) {
            Stdout.line("Azurite Table service successfully started on " + listening.getAuthority());
        }
    }

    @Option(names = "--tableHost", paramLabel = "ADDRESS", description = "The address to listen on (127.0.0.1).")
    private String host = "127.0.0.1";

    @Option(names = "--tablePort", paramLabel = "PORT", description = "The port to listen on (10002).")
    private @Nullable Integer port;

    @Option(
            names = {"-l", "--location"},
            paramLabel = "DIR",
            description = "The folder that holds the data (the working directory).")
    private @Nullable String location;

    @Option(
            names = "--inMemoryPersistence",
            arity = "0..1",
            paramLabel = "BOOL",
            description = "Leave nothing on disk.")
    private boolean inMemory;

    @Option(
            names = {"-s", "--silent"},
            arity = "0..1",
            paramLabel = "BOOL",
            description = "Print no access log.")
    private boolean silent;

    @Option(
            names = {"-d", "--debug"},
            paramLabel = "FILE",
            description = "Append the access log to this file instead.")
    private @Nullable Path debug;

    @Option(names = "--cert", paramLabel = "FILE", description = "Serve HTTPS with this PEM or PFX file.")
    private @Nullable String certificate;

    @Option(names = "--key", paramLabel = "FILE", description = "The PEM private key.")
    private @Nullable String key;

    @Option(names = "--pwd", paramLabel = "TEXT", description = "The PFX file's password.")
    private @Nullable String password;

    @Option(names = "--oauth", paramLabel = "basic", description = "Accept bearer tokens on their claims alone.")
    private @Nullable String oauth;

    /** Stock command lines have these flags, which mean nothing here. */
    @Option(
            names = {
                "--blobHost",
                "--blobPort",
                "--blobKeepAliveTimeout",
                "--queueHost",
                "--queuePort",
                "--queueKeepAliveTimeout",
                "--tableKeepAliveTimeout",
                "--extentMemoryLimit",
                "-L",
                "--loose",
                "--skipApiVersionCheck",
                "--disableProductStyleUrl",
                "--disableTelemetry"
            },
            arity = "0..1",
            hidden = true)
    private @Nullable String unused;

    /** Test frameworks append the user's flags to their own. */
    @Spec
    void letTheLastOfRepeatedFlagsWin(CommandSpec command) {
        command.parser().overwrittenOptionsAllowed(true);
    }

    /** Prints the line that scripts and Testcontainers wait for. */
    abstract void announce(URI listening);

    @Override
    public Integer call() throws InterruptedException {
        if (inMemory && location != null) {
            throw new CommandException("--location and --inMemoryPersistence exclude each other");
        }
        List<String> arguments = new ArrayList<>();
        arguments.add(inMemory ? "--in-memory" : "--data=" + Objects.requireNonNullElse(location, "."));
        addOption(arguments, "--host", host);
        addOption(arguments, "--port", port);
        addOption(arguments, "--cert", certificate);
        addOption(arguments, "--key", key);
        addOption(arguments, "--cert-password", password);
        addOption(arguments, "--oauth", oauth);
        addOption(arguments, "--access-log", accessLog());

        ServeCommand serve = new ServeCommand();
        Main.literal(new CommandLine(serve)).parseArgs(arguments.toArray(String[]::new));
        serve.allowPublicKey();
        return serve.run(this::announce);
    }

    /** Azurite runs as root, so its debug log often lies where this server cannot write. That must not stop it. */
    private @Nullable Path accessLog() {
        if (debug != null) {
            if (Files.isWritable(Files.exists(debug) ? debug : debug.resolveSibling("."))) {
                return debug;
            }
            Stderr.line("Ignoring --debug, as " + debug + " cannot be written.");
        }
        return silent ? null : Path.of("-");
    }

    private static void addOption(List<String> arguments, String name, @Nullable Object value) {
        if (value != null) {
            arguments.add(name + "=" + value);
        }
    }
}

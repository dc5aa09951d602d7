package io.tablerock.cli;

import static java.util.Objects.requireNonNull;

import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.firststart.FirstStart;
import io.tablerock.mongodb.MongoLocation;
import io.tablerock.server.MemoryPlan;
import io.tablerock.server.ServerConfig;
import io.tablerock.server.TableServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code tablerock serve}. */
@Command(
        name = "serve",
        description = "Run the server until it is interrupted.",
        footer = "%nEach option is also a variable: --in-memory is TABLEROCK_IN_MEMORY=true.",
        sortOptions = false,
        abbreviateSynopsis = true,
        defaultValueProvider = EnvironmentDefaults.class)
final class ServeCommand implements Callable<Integer> {
    @Option(names = "--host", paramLabel = "ADDRESS", description = "The address to listen on (127.0.0.1).")
    private String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "PORT", description = "The port to listen on (10002); 0 picks a free one.")
    private int port = 10002;

    @Option(names = "--data", paramLabel = "DIR", description = "The folder that holds the data (tablerock-data).")
    private Path data = Path.of("tablerock-data");

    @Option(names = "--in-memory", description = "Keep the data in memory, and leave nothing on disk.")
    private boolean inMemory;

    @Option(
            names = "--store",
            paramLabel = "URI",
            description = "Keep the data in a MongoDB cluster, which other servers may share: mongodb://HOST/DATABASE.")
    private @Nullable String store;

    @Option(
            names = "--seed",
            paramLabel = "DIR",
            description = "At the first start, make a table of each CSV or JSON file in this folder.")
    private @Nullable Path seeds;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description = "Memory for the whole server, such as " + (MemoryPlan.DEFAULT_BYTES >> 20)
                    + "m (the default) or 4g.")
    private @Nullable String memory;

    @Option(
            names = "--access-log",
            paramLabel = "FILE",
            description = "Append a line for each request to this file; - is standard output.")
    private @Nullable Path accessLog;

    @Option(names = "--no-console", description = "Do not serve the web console.")
    private boolean noConsole;

    /** For the image's health check, which has no other way to learn the port and the scheme. */
    @Option(names = "--url-file", hidden = true)
    private @Nullable Path urlFile;

    @Mixin
    private AccountOptions accounts = new AccountOptions();

    @Mixin
    private HttpsOptions https = new HttpsOptions();

    @Mixin
    private SimulationOptions simulation = new SimulationOptions();

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public Integer call() throws InterruptedException {
        return run(listening -> {});
    }

    /** Lets the development account be served on any address, without adding it beside other accounts. */
    void allowPublicKey() {
        accounts.allowPublicKey();
    }

    /** Serves until the process is told to stop. {@code whenReady} gets the address once requests are answered. */
    int run(Consumer<URI> whenReady) throws InterruptedException {
        InetAddress address = resolve(host);
        String place = placeOfData();
        ServerConfig config = new ServerConfig(
                new InetSocketAddress(address, port),
                place.equals("--data") ? data : null,
                memory == null ? MemoryPlan.DEFAULT_BYTES : bytesOf(memory),
                accounts.accounts(address),
                accounts.allowedHosts(),
                https.tls(),
                https.oauth(),
                simulation.simulation(),
                accessLog,
                !noConsole,
                place.equals("--store") ? new MongoLocation(requireNonNull(store)) : null);
        TableServer server = TableServer.start(config, InstantSource.system(), new FirstStart(config, seeds)::load);
        writeUrlFile(Banner.reachableUrl(config, server.port()), server);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.close();
            // Being asked to stop is how a server ends, but the JVM would report the signal as a failure.
            Runtime.getRuntime().halt(0);
        }));
        System.out.print(Banner.of(config, server.port()));
        whenReady.accept(URI.create(Banner.listeningUrl(config, server.port())));
        new CountDownLatch(1).await();
        return 0;
    }

    private void writeUrlFile(String url, TableServer server) {
        try {
            if (urlFile != null) {
                Files.writeString(urlFile, url);
            }
        } catch (IOException failure) {
            server.close();
            throw CommandException.cannot("write " + urlFile, failure);
        }
    }

    /** The option that says where the data is. One that is typed outranks the variables of the others. */
    private String placeOfData() {
        List<String> set = new ArrayList<>();
        if (store != null) {
            set.add("--store");
        }
        if (inMemory) {
            set.add("--in-memory");
        }
        var parsed = requireNonNull(command).commandLine().getParseResult();
        List<String> typed = Stream.concat(Stream.of("--data"), set.stream())
                .filter(parsed::hasMatchedOption)
                .toList();
        List<String> chosen = typed.isEmpty() ? set : typed;
        if (chosen.size() > 1) {
            throw new CommandException(String.join(" and ", chosen) + " exclude each other");
        }
        return chosen.isEmpty() ? "--data" : chosen.get(0);
    }

    private static InetAddress resolve(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException unknown) {
            throw new CommandException("cannot listen on " + host + ": no such host");
        }
    }

    /** The start scripts read the same spellings, to size the heap. */
    private static long bytesOf(String size) {
        Matcher parts = Pattern.compile("([1-9]\\d{0,6})([mg])(i?b)?", Pattern.CASE_INSENSITIVE)
                .matcher(size);
        if (!parts.matches()) {
            throw new CommandException("--memory takes a size such as 512m or 4g, not '" + size + "'");
        }
        return Long.parseLong(parts.group(1)) << (parts.group(2).equalsIgnoreCase("g") ? 30 : 20);
    }
}

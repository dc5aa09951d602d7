package io.tablerock.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The entry point, which {@code benchmark/run} starts. A wrong answer from any peer ends it with a failure. */
@Command(
        name = "benchmark/run",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Measures Tablerock beside Azurite and a bare yardstick.")
public final class Benchmark implements Callable<Integer> {
    enum Suite {
        HEADLINE,
        WIDTH,
        SDK,
        CHURN,
        CLI,
        QUERIES,
        SIZE,
        CLUSTER
    }

    @Parameters(
            paramLabel = "SUITE",
            description = "Any of headline, width, sdk, churn, cli, queries and size; or cluster, with --store.")
    private List<Suite> suites = List.copyOf(EnumSet.range(Suite.HEADLINE, Suite.SIZE));

    @Option(
            names = "--store",
            paramLabel = "URI",
            description = "For the cluster suite: MongoDB's routers. It makes and drops two databases there.")
    private String store = "";

    @Option(names = "--seconds", description = "How long each workload warms up, and then how long it is measured.")
    private double seconds = 4;

    @Option(
            names = "--only",
            paramLabel = "REGEX",
            description = "Run only the headline, width, cli and queries workloads whose names match.")
    private Pattern only = Pattern.compile("");

    @Option(
            names = "--rows",
            description =
                    "The size suite's rows, in multiples of 20,000. The cli suite takes up to a million, and queries ten.")
    private long rows = 30_000_000;

    @Option(names = "--launcher", hidden = true, required = true)
    private Path launcher = Path.of("");

    @Option(names = "--azurite", hidden = true, required = true)
    private Path azurite = Path.of("");

    @Option(names = "--scratch", hidden = true, required = true)
    private Path scratch = Path.of("");

    public static void main(String[] arguments) {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException, GeneralSecurityException {
        try (Driver driver = new Driver()) {
            Bench bench =
                    new Bench(launcher, azurite, scratch, driver, Duration.ofMillis((long) (seconds * 1000)), only);
            for (Suite suite : suites) {
                switch (suite) {
                    case HEADLINE -> new HeadlineSuite(bench).run();
                    case WIDTH -> new WidthSuite(bench).run();
                    case SDK -> new SdkSuite(bench).run();
                    case CHURN -> new ChurnSuite(bench).run();
                    case CLI -> new CliSuite(bench, Math.min(rows, CliSuite.ROWS)).run();
                    case QUERIES -> new QueriesSuite(bench, Math.min(rows, QueriesSuite.LARGE_ROWS)).run();
                    case SIZE -> new SizeSuite(bench, rows).run();
                    case CLUSTER -> new ClusterSuite(bench, store).run();
                }
            }
        }
        return 0;
    }
}

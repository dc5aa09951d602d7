package io.tablerock.cli;

import io.tablerock.cli.console.CommandException;
import io.tablerock.server.simulate.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options of {@code serve} that reproduce Azure's rough edges. */
final class SimulationOptions {
    @Option(
            names = "--simulate",
            paramLabel = "PART",
            arity = "0..1",
            split = ",",
            fallbackValue = "all",
            description = "Behave as Azure does at its worst: paging, throttling, deletion, faults, or all.")
    private List<String> parts = new ArrayList<>();

    @Option(names = "--simulate-seed", paramLabel = "N", description = "Picks the page cuts and the faults (0).")
    private long seed = Simulation.OFF.seed();

    @Option(
            names = "--simulate-partition-rate",
            paramLabel = "N",
            description = "Entities a second in one partition (2000).")
    private int partitionRate = Simulation.OFF.partitionRate();

    @Option(
            names = "--simulate-account-rate",
            paramLabel = "N",
            description = "Requests a second in one account (20000).")
    private int accountRate = Simulation.OFF.accountRate();

    @Option(
            names = "--simulate-deletion-seconds",
            paramLabel = "N",
            description = "How long a deleted table's name stays taken (40).")
    private int deletionSeconds = (int) Simulation.OFF.deletionTime().toSeconds();

    @Option(
            names = "--simulate-latency-millis",
            paramLabel = "N",
            description = "Each request is delayed by up to this (50).")
    private int latencyMillis = (int) Simulation.OFF.latencyMax().toMillis();

    @Option(
            names = "--simulate-timeout-rate",
            paramLabel = "SHARE",
            description = "The share of requests that time out (0.01).")
    private double timeoutRate = Simulation.OFF.timeoutRate();

    Simulation simulation() {
        Set<Simulation.Part> chosen = EnumSet.noneOf(Simulation.Part.class);
        for (String part : parts) {
            switch (part.strip().toLowerCase(Locale.ROOT)) {
                case "all", "true" -> chosen.addAll(List.of(Simulation.Part.values()));
                case "false" -> {}
                default -> chosen.add(partNamed(part.strip()));
            }
        }
        return new Simulation(
                chosen,
                seed,
                partitionRate,
                accountRate,
                Duration.ofSeconds(deletionSeconds),
                Duration.ofMillis(latencyMillis),
                timeoutRate);
    }

    private static Simulation.Part partNamed(String name) {
        return Stream.of(Simulation.Part.values())
                .filter(part -> part.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new CommandException(
                        "--simulate takes paging, throttling, deletion, faults or all, not '" + name + "'"));
    }
}

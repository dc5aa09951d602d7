package io.tablerock.server.simulate;

import io.tablerock.server.service.OperationHandler;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Set;

/**
 * Which of Azure's rough edges to reproduce, and how rough.
 *
 * @param partitionRate entities a second in one partition
 * @param accountRate requests a second in one account
 * @param deletionTime how long a deleted table's name stays taken
 * @param latencyMax each request is delayed by up to this
 * @param timeoutRate the share of requests that time out, from 0 to 1
 */
public record Simulation(
        Set<Part> parts,
        long seed,
        int partitionRate,
        int accountRate,
        Duration deletionTime,
        Duration latencyMax,
        double timeoutRate) {
    public static final Simulation OFF =
            new Simulation(Set.of(), 0, 2000, 20_000, Duration.ofSeconds(40), Duration.ofMillis(50), 0.01);

    public enum Part {
        PAGING,
        THROTTLING,
        DELETION,
        FAULTS
    }

    public Simulation {
        if (partitionRate < 1 || accountRate < 1) {
            throw new IllegalArgumentException("a simulated rate limit must be at least 1");
        }
        if (deletionTime.isNegative() || latencyMax.isNegative()) {
            throw new IllegalArgumentException("a simulated delay cannot be negative");
        }
        if (!(timeoutRate >= 0 && timeoutRate <= 1)) {
            throw new IllegalArgumentException("the simulated timeout rate must be from 0 to 1");
        }
    }

    public OperationHandler around(OperationHandler real, InstantSource clock) {
        OperationHandler handler = real;
        if (parts.contains(Part.PAGING)) {
            handler = new RaggedPaging(handler, seed);
        }
        if (parts.contains(Part.DELETION)) {
            handler = new SlowDeletion(handler, deletionTime, clock);
        }
        if (parts.contains(Part.THROTTLING)) {
            handler = new Throttling(handler, partitionRate, accountRate, clock);
        }
        return parts.contains(Part.FAULTS) ? new Faults(handler, seed, latencyMax, timeoutRate) : handler;
    }
}

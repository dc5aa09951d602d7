package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A disk that fails under load, and then mends. */
@NeedsRoot
@Timeout(300)
class IoErrorsIT {
    @TempDir
    Path scratch;

    /** A write is known not to have landed, and gets a 503, unless even the seal cannot be synced. */
    @ParameterizedTest
    @CsvSource({
        "FAILED_SYNCS, *.log, 503",
        "TORN_WRITES,  *.log, 503",
        "TORN_WRITES,  *.sst, 503",
        "FAILED_SYNCS, *,     50[03]"
    })
    void readsGoOnAndWritingResumesByItself(DiskFaults.Fault fault, String files, String statuses) throws IOException {
        DiskFaults faults = new DiskFaults(scratch);
        Path data = scratch.resolve("data");
        Writers writers = new Writers();
        try (Launch server = Crashes.launch(data, faults.environment()).ready()) {
            Clients clients = new Clients(server);
            writers.start(clients, 50);

            faults.start(fault, files);
            assertThat(writers.failures())
                    .allSatisfy(failure -> assertThat(failure).hasMessageMatching("(?s)Status code " + statuses + ".*"))
                    .anySatisfy(failure -> assertThat(failure).hasMessageContaining("writing resumes by itself"));
            writers.ruleOutFailedRequests();
            assertThat(clients.health()).startsWith("503").contains("The disk reports errors");
            checkThroughAnAttemptToReopen(writers, clients, data);

            faults.stop(fault);
            clients.awaitHealth(200);
            writers.check(clients);
            writers.start(clients, 50);
        }
        var unused = writers.failures();
        try (Launch server = Crashes.launch(data, Map.of()).ready()) {
            writers.check(new Clients(server));
        }
    }

    @Test
    void aRefusedWriteDoesNotLandEvenIfTheServerThenCrashes() throws IOException {
        DiskFaults faults = new DiskFaults(scratch);
        Path data = scratch.resolve("data");
        Writers writers = new Writers();
        try (Launch server = Crashes.launch(data, faults.environment()).ready()) {
            writers.start(new Clients(server), 50);
            faults.start(DiskFaults.Fault.FAILED_SYNCS, "*.log");
            assertThat(writers.failures())
                    .allSatisfy(failure -> assertThat(failure).hasMessageStartingWith("Status code 503"));
        }

        writers.ruleOutFailedRequests();
        try (Launch server = Crashes.launch(data, Map.of()).ready()) {
            writers.check(new Clients(server));
        }
    }

    /** RocksDB renames its diagnostic log whenever it is opened for writing. */
    private static void checkThroughAnAttemptToReopen(Writers writers, Clients clients, Path data) {
        Clients.await(() -> {
            writers.check(clients);
            return Stream.of(data.resolve("rocksdb").toFile().list()).anyMatch(name -> name.startsWith("LOG.old"));
        });
        writers.check(clients);
    }
}

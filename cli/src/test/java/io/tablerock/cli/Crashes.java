package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.verify.Verification;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Kills a server over and over on one data folder, under its {@link Writers} and while it starts, and checks each recovery. */
final class Crashes {
    private final Path data;
    private final Map<String, String> environment;
    private final Runnable afterEachKill;
    private final Random random = new Random(Writers.SEED);
    private final Writers writers = new Writers();

    Crashes(Path data, Map<String, String> environment, Runnable afterEachKill) {
        this.data = data;
        this.environment = environment;
        this.afterEachKill = afterEachKill;
    }

    /** With the least memory, so that flushes and compactions come soon. It is yet to become ready. */
    static Launch launch(Path data, Map<String, String> environment) {
        return new Launch(Path.of("target"), environment, "serve", "--port=0", "--memory=256m", "--data=" + data);
    }

    /** The first kill comes while the folder is being made, and every third after it during a recovery. */
    void run(int kills) {
        for (int kill = 0; kill < kills; kill++) {
            if (kill % 3 == 0) {
                killWhileStarting();
            } else {
                killUnderLoad();
            }
            afterEachKill.run();
        }
        try (Launch server = launch(data, environment).ready()) {
            writers.check(new Clients(server));
        }
        assertThat(Verification.of(data).faults()).isEmpty();
        System.out.printf("%d kills, %d acknowledged requests, none lost%n", kills, writers.acknowledgements());
    }

    private void killUnderLoad() {
        try (Launch server = launch(data, environment).ready()) {
            Clients clients = new Clients(server);
            writers.check(clients);
            // Most lives are short, and some last through a flush or the purge of a deleted table.
            writers.start(clients, 20 + random.nextInt(random.nextInt(4) == 0 ? 1000 : 100));
        }
        var unused = writers.failures();
    }

    /** Most of a start is the JVM's, so this waits until the server changes a file. */
    private void killWhileStarting() {
        Set<String> before = databaseFiles();
        try (Launch server = launch(data, environment)) {
            Clients.await(() -> !databaseFiles().equals(before) || !server.isAlive());
            LockSupport.parkNanos(random.nextInt(1 << (20 + random.nextInt(8))));
            assertThat(server.isAlive()).as(() -> server.exit().err()).isTrue();
        }
    }

    private Set<String> databaseFiles() {
        String[] names = data.resolve("rocksdb").toFile().list();
        return names == null ? Set.of() : new HashSet<>(List.of(names));
    }
}

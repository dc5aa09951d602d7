package io.tablerock.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Switches the faults of {@code src/test/c/faults.c} on and off, in any server started with its environment. */
final class DiskFaults {
    enum Fault {
        /** They report success, and do nothing. */
        SKIPPED_SYNCS,
        FAILED_SYNCS,
        TORN_WRITES
    }

    private final Path folder;
    private final Path library;

    DiskFaults(Path scratch) throws IOException {
        folder = Files.createDirectory(scratch.resolve("faults"));
        library = folder.resolve("faults.so");
        Programs.run(
                "gcc",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-fanalyzer",
                "-shared",
                "-fPIC",
                "-o",
                library,
                "src/test/c/faults.c");
    }

    Map<String, String> environment() {
        return Map.of("LD_PRELOAD", library.toString(), "FAULTS", folder.toString());
    }

    /** {@code files} is a shell pattern for whole paths. */
    void start(Fault fault, String files) throws IOException {
        Files.createSymbolicLink(folder.resolve(fault.name()), Path.of(files));
    }

    void stop(Fault fault) throws IOException {
        Files.delete(folder.resolve(fault.name()));
    }
}

package io.tablerock.cli;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What Linux says that a process holds. */
record ProcessUsage(long pid) {
    long residentMegabytes() {
        return megabytes("VmRSS:");
    }

    long peakResidentMegabytes() {
        return megabytes("VmHWM:");
    }

    int openFiles() {
        return proc("fd").toFile().list().length;
    }

    long openSockets() {
        return Stream.of(proc("fd").toFile().listFiles())
                .filter(ProcessUsage::isSocket)
                .count();
    }

    private static boolean isSocket(File descriptor) {
        try {
            return Files.readSymbolicLink(descriptor.toPath()).toString().startsWith("socket:");
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    private long megabytes(String field) {
        try (Stream<String> lines = Files.lines(proc("status"))) {
            String line =
                    lines.filter(each -> each.startsWith(field)).findFirst().orElseThrow();
            return Long.parseLong(line.replaceAll("\\D", "")) >> 10;
        } catch (IOException gone) {
            throw new UncheckedIOException(gone);
        }
    }

    private Path proc(String name) {
        return Path.of("/proc", Long.toString(pid), name);
    }
}

package io.tablerock.engine.rocks;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A file that holds disk space against other programs. Deleting takes room before it gives any back, so when they have
 * filled the disk to the last byte, this is what is given up. Safe from any thread.
 */
final class Ballast {
    private static final int CHUNK_BYTES = 256 << 10;

    /** Growing by no more than this at a time keeps it out of the log's way. */
    private static final int STEP_BYTES_MAX = 8 << 20;

    private final Path file;

    Ballast(Path file) {
        this.file = file;
    }

    long bytes() {
        return file.toFile().length();
    }

    void growTowards(long wantedBytes) throws IOException {
        long chunks = Math.min(wantedBytes - bytes(), STEP_BYTES_MAX) / CHUNK_BYTES;
        if (chunks <= 0) {
            return;
        }
        // Zeros would take no space on a file system that compresses.
        byte[] noise = new byte[CHUNK_BYTES];
        ThreadLocalRandom.current().nextBytes(noise);
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            for (long i = 0; i < chunks; i++) {
                out.write(noise);
            }
        }
    }

    /** Only once it is twice what is wanted, so that each flush and compaction does not make it shrink and grow. */
    void shrinkTowards(long wantedBytes) throws IOException {
        if (bytes() > 2 * wantedBytes) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                channel.truncate(wantedBytes);
            } catch (NoSuchFileException released) {
                // That is small enough.
            }
        }
    }

    void release() {
        var unused = file.toFile().delete(); // It may be gone already.
    }
}

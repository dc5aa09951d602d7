package io.tablerock.testing.isolation;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.jar.JarEntry;

/**
 * Unpacks a native library once for each user, into {@code ~/.cache/tablerock}. RocksDB would unpack it into the temp
 * folder at every start, and leave those 17 MB behind whenever the JVM is killed.
 */
final class NativeCache {
    private NativeCache() {}

    /** Empty if the user has no home that can be written. */
    static Optional<Path> fileOf(URL library) {
        Path home = Path.of(System.getProperty("user.home"));
        try {
            if (!home.isAbsolute() || !(library.openConnection() instanceof JarURLConnection packed)) {
                return Optional.empty();
            }
            JarEntry entry = packed.getJarEntry();
            Path file = home.resolve(".cache/tablerock")
                    .resolve(Long.toHexString(entry.getCrc()) + "-"
                            + Path.of(entry.getName()).getFileName());
            if (Files.notExists(file) || Files.size(file) != entry.getSize()) {
                unpack(packed, file);
            }
            return Optional.of(file);
        } catch (IOException unwritable) {
            return Optional.empty();
        }
    }

    /** Several JVMs may do this at once. A temp file is its owner's alone, and gets its name only when it is whole. */
    private static void unpack(JarURLConnection packed, Path file) throws IOException {
        Path draft = Files.createTempFile(Files.createDirectories(file.resolveSibling("")), null, null);
        try {
            try (InputStream bytes = packed.getInputStream()) {
                Files.write(draft, bytes.readAllBytes(), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}

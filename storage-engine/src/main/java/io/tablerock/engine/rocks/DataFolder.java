package io.tablerock.engine.rocks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tablerock.engine.store.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A data folder, locked against other processes, whose format this build understands. */
final class DataFolder implements AutoCloseable {
    static final String SYNC_MARK_LOST = "the file SYNCED is missing or damaged, so the log cannot be checked";

    private static final String DATABASE = "rocksdb";
    private static final String LOCK = "LOCK";
    private static final String FORMAT = "tablerock data format 1";

    private final Path path;
    private final @Nullable FileChannel lock;

    private DataFolder(Path path, @Nullable FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Creates the folder if need be. Throws {@link StoreException} if it is unusable, in use or of another format. */
    static DataFolder open(Path path) {
        DataFolder folder;
        try {
            Files.createDirectories(path);
            folder = new DataFolder(
                    path, FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
        } catch (IOException failure) {
            throw notWritable(path, failure);
        }
        return folder.claimed(false);
    }

    /** As {@link #open}, but for a folder that exists. Unless {@code toWrite}, other readers may have it too. */
    static DataFolder openExisting(Path path, boolean toWrite) {
        if (!Files.isDirectory(path.resolve(DATABASE))) {
            throw new StoreException(path + " is not a data folder: there is no folder " + DATABASE + " in it");
        }
        if (toWrite) {
            return open(path);
        }
        try {
            // A copy without the lock file has no server either, and a reader must not create one.
            Path lock = path.resolve(LOCK);
            return new DataFolder(path, Files.exists(lock) ? FileChannel.open(lock) : null).claimed(true);
        } catch (IOException failure) {
            throw new StoreException("the data folder " + path + " is not readable: " + failure, failure);
        }
    }

    private DataFolder claimed(boolean shared) {
        try {
            claim(shared);
            return this;
        } catch (StoreException refused) {
            close();
            throw refused;
        }
    }

    Path database() {
        return path.resolve(DATABASE);
    }

    Path syncMark() {
        return path.resolve("SYNCED");
    }

    Path ballast() {
        return path.resolve("BALLAST");
    }

    /** The database's files whose names end like this, oldest first. */
    List<Path> databaseFiles(String extension) throws IOException {
        try (Stream<Path> files = Files.list(database())) {
            return files.filter(file -> file.getFileName().toString().matches("\\d+\\." + extension))
                    .sorted(Comparator.comparingLong(DataFolder::fileNumber))
                    .toList();
        }
    }

    static long fileNumber(Path databaseFile) {
        String name = databaseFile.getFileName().toString();
        return Long.parseLong(name.substring(0, name.indexOf('.')));
    }

    void syncLogs() throws IOException {
        for (Path log : databaseFiles("log")) {
            try (FileChannel file = FileChannel.open(log, StandardOpenOption.WRITE)) {
                file.force(false);
            }
        }
    }

    /**
     * Whether the database has yet to be made, in which case the folder now has a mark that claims nothing. That comes
     * first, so a first start that was cut short is told from a database that has lost the files beside it.
     */
    boolean beginIfNew() throws IOException {
        if (namesItsFormat()) {
            return false;
        }
        Optional<SyncMark> mark = SyncMark.read(syncMark());
        if (mark.isPresent() || Files.exists(database())) {
            return mark.equals(Optional.of(SyncMark.NONE));
        }
        SyncMark.NONE.create(syncMark());
        syncEntries(path);
        return true;
    }

    boolean namesItsFormat() {
        return !Files.notExists(formatFile());
    }

    /** Records that the database exists, and makes the folder itself survive a power cut. */
    void markCreated() {
        try {
            Path draft = path.resolve("FORMAT.new");
            Files.writeString(
                    draft,
                    FORMAT + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.SYNC);
            Files.move(draft, formatFile(), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw notWritable(path, failure);
        }
        syncEntries(path);
        syncEntries(path.resolve(".."));
    }

    /**
     * Puts a finished database in place of the folder's own, and returns the folder to which that has gone. A crash
     * halfway leaves no database at all, which neither a server nor a repair takes for an empty one.
     */
    Path replaceDatabase(Path replacement, SyncMark mark, Instant now) throws IOException {
        Path aside = Files.createDirectory(path.resolve(
                "damaged-" + now.truncatedTo(ChronoUnit.MILLIS).toString().replace(":", "")));
        Files.move(database(), aside.resolve(DATABASE), StandardCopyOption.ATOMIC_MOVE);
        for (Path file : List.of(formatFile(), syncMark())) {
            if (Files.exists(file)) {
                Files.copy(file, aside.resolve(file.getFileName()));
            }
        }
        syncEntries(aside);
        syncEntries(path);
        mark.create(syncMark());
        Files.move(replacement, database(), StandardCopyOption.ATOMIC_MOVE);
        syncEntries(path);
        return aside;
    }

    long usableBytes() {
        return path.toFile().getUsableSpace();
    }

    @Override
    public void close() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void claim(boolean shared) {
        try {
            if (lock != null && lock.tryLock(0, Long.MAX_VALUE, shared) == null) {
                throw inUse();
            }
            if (namesItsFormat()
                    && !new String(Files.readAllBytes(formatFile()), ISO_8859_1)
                            .strip()
                            .equals(FORMAT)) {
                throw new StoreException("the data folder " + path + " is not in \"" + FORMAT
                        + "\"; a newer Tablerock may have written it");
            }
        } catch (OverlappingFileLockException heldByThisProcess) {
            throw inUse();
        } catch (IOException failure) {
            throw notWritable(path, failure);
        }
    }

    private Path formatFile() {
        return path.resolve("FORMAT");
    }

    private StoreException inUse() {
        return new StoreException("the data folder " + path + " is in use by another Tablerock server");
    }

    private static StoreException notWritable(Path path, IOException failure) {
        String cause = failure instanceof AccessDeniedException
                ? "permission denied"
                : failure instanceof FileAlreadyExistsException ? "it is not a folder" : failure.getMessage();
        return new StoreException("the data folder " + path + " is not writable: " + cause, failure);
    }

    private static void syncEntries(Path folder) {
        try (FileChannel entries = FileChannel.open(folder)) {
            entries.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a folder, and the parent need not be readable. Neither is a reason not to serve.
        }
    }
}

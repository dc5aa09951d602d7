package io.tablerock.engine.rocks;

import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.View;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.rocksdb.LiveFileMetaData;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.SstFileReader;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** A data folder that no server has open, to be checked or rebuilt. Methods block, and throw {@link StoreException}. */
public final class StoppedFolder implements AutoCloseable {
    private static final long MEMORY_BYTES = 96 << 20;
    private static final int BATCH_BYTES = 1 << 20;

    private final DataFolder folder;
    private final DatabaseOpener opener;

    private StoppedFolder(DataFolder folder) {
        this.folder = folder;
        this.opener = new DatabaseOpener(folder, MEMORY_BYTES);
    }

    /** Keeps servers out of the folder until it is closed. Only a folder opened {@code toRebuild} need be writable. */
    public static StoppedFolder open(Path path, boolean toRebuild) {
        return new StoppedFolder(DataFolder.openExisting(path, toRebuild));
    }

    /**
     * Reads every byte that has a checksum, and says what is wrong, in a line for each fault. If nothing is, it also
     * shows the data to {@code whenSound}. Changes nothing.
     */
    public List<String> inspect(Consumer<View> whenSound) {
        List<String> faults = new ArrayList<>();
        Optional<SyncMark> mark = SyncMark.read(folder.syncMark());
        if (mark.isEmpty()) {
            faults.add(DataFolder.SYNC_MARK_LOST);
        }
        try (Database database = opener.checked(mark.orElse(SyncMark.NONE), "It is being inspected.")) {
            for (LiveFileMetaData file : database.db.getLiveFilesMetaData()) {
                checksumFault(file.path() + file.fileName()).ifPresent(faults::add);
            }
            if (faults.isEmpty()) {
                try (View view = database.view(new HitRate())) {
                    whenSound.accept(view);
                }
            }
        } catch (RocksDBException | StoreException damage) {
            faults.add(String.valueOf(damage.getMessage()));
        }
        return faults;
    }

    /** Whatever can still be read. Changes nothing. */
    public Salvage salvage() {
        try {
            return new Salvage(folder, opener, SyncMark.read(folder.syncMark()).orElse(SyncMark.NONE));
        } catch (IOException failure) {
            throw new StoreException("cannot read the database's files: " + failure, failure);
        }
    }

    /**
     * Makes a new database of the rows that {@code source} hands over, and only then puts it in place of the old one.
     *
     * @param versionFloor no later version will be below this, or below that of any row
     * @return the folder to which the old files have gone
     */
    public Path rebuild(Consumer<Consumer<Mutation.Put>> source, long versionFloor, Instant now) {
        Path draft = folder.database().resolveSibling("rocksdb.new");
        try {
            discard(draft);
            SyncMark mark;
            try (Database database = Database.open(opener.options().creating(), draft.toString())) {
                mark = new Filler(database, versionFloor).fill(source);
            } catch (RocksDBException | StoreException failure) {
                discard(draft);
                throw failure;
            }
            return folder.replaceDatabase(draft, mark, now);
        } catch (RocksDBException | IOException failure) {
            throw new StoreException("cannot rebuild the data: " + failure.getMessage(), failure);
        }
    }

    @Override
    public void close() {
        opener.close();
        folder.close();
    }

    private Optional<String> checksumFault(String file) {
        try (RocksOptions options = opener.options();
                SstFileReader reader = new SstFileReader(options.database())) {
            reader.open(file);
            reader.verifyChecksum();
            return Optional.empty();
        } catch (RocksDBException damage) {
            return Optional.of(String.valueOf(damage.getMessage()));
        }
    }

    private void discard(Path database) throws RocksDBException {
        try (RocksOptions options = opener.options()) {
            RocksDB.destroyDB(database.toString(), options.database());
        }
    }

    /** Loads an empty database, as one group of commits. */
    private static final class Filler {
        private final Database database;
        private long versionFloor;

        Filler(Database database, long versionFloor) {
            this.database = database;
            this.versionFloor = versionFloor;
        }

        SyncMark fill(Consumer<Consumer<Mutation.Put>> source) throws RocksDBException {
            try (WriteBatch batch = new WriteBatch();
                    WriteOptions unlogged = new WriteOptions().setDisableWAL(true)) {
                source.accept(row -> add(row, batch, unlogged));
                Tally.record(batch, 1, versionFloor);
                database.db.write(unlogged, batch);
            }
            database.flush();
            return new SyncMark(1, versionFloor);
        }

        private void add(Mutation.Put row, WriteBatch batch, WriteOptions options) {
            versionFloor = Math.max(versionFloor, row.version());
            try {
                batch.put(row.key(), StoredValue.of(row.version(), row.value()));
                if (batch.getDataSize() >= BATCH_BYTES) {
                    database.db.write(options, batch);
                    batch.clear();
                }
            } catch (RocksDBException failure) {
                throw new StoreException("cannot rebuild the data: " + failure.getMessage(), failure);
            }
        }
    }
}

package io.tablerock.engine.rocks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/** What reopening after an I/O error, and salvaging, rely on RocksDB for. */
class DatabaseOpenerTest {
    private static final byte[] KEY = {'k', 0};

    @TempDir
    Path path;

    private DataFolder folder;
    private DatabaseOpener opener;

    @BeforeEach
    void openFolder() {
        folder = DataFolder.open(path);
        opener = new DatabaseOpener(folder, 48 << 20);
    }

    @AfterEach
    void closeFolder() {
        opener.close();
        folder.close();
    }

    @Test
    void aReadOnlyOpeningOutlivesItsFilesAndLeavesTheNewOnesAlone() throws RocksDBException {
        try (Database first = opener.create()) {
            writeGroup(first, 1);
            first.compact(Tally.USER_KEYS);
        }
        try (Database readOnly = opener.checked(new SyncMark(1, 1), "read-only");
                Database writable = opener.writable(new SyncMark(1, 1))) {
            writeGroup(writable, 2);
            writable.compact(Tally.USER_KEYS);
            writeGroup(writable, 3);

            assertThat(StoredValue.version(readOnly.reader.read(KEY))).hasValue(1);
        }
        try (Database last = opener.checked(new SyncMark(3, 3), "read-only")) {
            assertThat(StoredValue.version(last.reader.read(KEY))).hasValue(3);
        }
    }

    @Test
    void whatLiesPastASealNeverLandsEvenOnceTheSealIsLifted() throws RocksDBException {
        SyncMark sealed;
        try (Database first = opener.create()) {
            writeGroup(first, 1);
            sealed = new SyncMark(1, 1).sealed(first.db.getLatestSequenceNumber());
            writeGroup(first, 2);
        }
        try (Database readOnly = opener.checked(sealed, "read-only")) {
            assertThat(Tally.read(readOnly)).isEqualTo(new Tally(1, 1, 1));
        }
        opener.writable(sealed).close();

        try (Database last = opener.checked(new SyncMark(1, 1), "read-only")) {
            assertThat(Tally.read(last)).isEqualTo(new Tally(1, 1, 1));
            assertThat(StoredValue.version(last.reader.read(KEY))).hasValue(1);
        }
    }

    /** In a large database most files hold no part of the tally, so it cannot tell that one is gone. */
    @Test
    void aSalvageNamesATableFileThatIsGone() throws RocksDBException, IOException {
        try (Database first = opener.create()) {
            first.db.put(new byte[] {'a', 0}, StoredValue.of(1, new byte[0]));
            first.flush();
            writeGroup(first, 1);
            first.flush();
        }
        Path gone = folder.databaseFiles("sst").get(0);
        Files.delete(gone);

        try (Salvage salvage = new Salvage(folder, opener, new SyncMark(1, 1))) {
            assertThat(salvage.missingGroups()).isZero();
            assertThat(salvage.lostFiles()).containsExactly(gone.getFileName().toString());
        }
    }

    /** So many files take several blocks to list. */
    @Test
    void aScratchManifestCanListThousandsOfFiles(@TempDir Path scratch) throws RocksDBException, IOException {
        try (Database first = opener.create()) {
            writeGroup(first, 1);
            first.flush();
        }
        Path original = folder.databaseFiles("sst").get(0);
        for (int number = 100_000; number < 102_400; number++) {
            Files.createLink(original.resolveSibling(number + ".sst"), original);
        }

        ScratchManifest.write(scratch, folder.databaseFiles("sst"));

        try (Database salvaged =
                Database.openReadOnly(opener.options().salvaging(folder.database()), scratch.toString(), "read-only")) {
            assertThat(salvaged.db.getLiveFilesMetaData()).hasSize(2401);
        }
    }

    private static void writeGroup(Database database, long number) throws RocksDBException {
        try (WriteBatch batch = new WriteBatch()) {
            batch.put(KEY, StoredValue.of(number, new byte[0]));
            Tally.record(batch, number, number);
            database.db.write(database.commitOptions(), batch);
        }
    }
}

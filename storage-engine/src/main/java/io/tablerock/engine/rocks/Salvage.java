package io.tablerock.engine.rocks;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.View;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.rocksdb.RocksDBException;

/**
 * What can still be read of a damaged database: every sound record of its logs, and every table file but for its gap.
 * Within a gap the other files answer, so a key there may be missing, out of date, or back from deletion.
 *
 * <p>It trusts no MANIFEST to say how the files are ordered. They are opened under one of its own, where a scan finds
 * the newest value of each key by its sequence number. Not thread-safe.
 */
public final class Salvage implements AutoCloseable {
    private static final Pattern TABLE_FILE = Pattern.compile("\\d+\\.sst");

    private final DataFolder folder;
    private final DatabaseOpener opener;
    private final SyncMark mark;
    private final List<Path> readableFiles = new ArrayList<>();
    private final List<String> lostFiles = new ArrayList<>();
    private final Map<Path, Gap> gaps = new LinkedHashMap<>();
    private final Path scratch;

    Salvage(DataFolder folder, DatabaseOpener opener, SyncMark mark) throws IOException {
        this.folder = folder;
        this.opener = opener;
        this.mark = mark;
        for (Path file : tableFiles()) {
            try (RocksOptions options = options()) {
                Gap.find(file, options).ifPresent(gap -> gaps.put(file, gap));
                readableFiles.add(file);
            } catch (RocksDBException unreadable) {
                lostFiles.add(file.getFileName().toString());
            }
        }
        this.scratch = Files.createTempDirectory("tablerock-salvage");
    }

    /** The names of table files of which nothing can be read. They may have held any key. */
    public List<String> lostFiles() {
        return lostFiles;
    }

    public List<Gap> gaps() {
        return List.copyOf(gaps.values());
    }

    /** At least this many groups of commits are gone altogether. */
    public long missingGroups() {
        // The tally is no guide if it has been damaged itself.
        return gaps.values().stream().anyMatch(Gap::reachesTally) ? 0 : tally().missingGroups(mark.groups());
    }

    /** The greatest version of which there is still a record. */
    public long versionFloor() {
        return Math.max(mark.versionFloor(), tally().versionFloor());
    }

    /** Shows the visitor each row of the range, in order. */
    public void scan(KeyRange range, Consumer<Row> visitor) {
        NavigableSet<byte[]> cuts = new TreeSet<>(Arrays::compareUnsigned);
        cuts.add(range.end());
        gaps.values()
                .forEach(gap ->
                        cuts.addAll(List.of(gap.keys().start(), gap.keys().end())));
        byte[] start = range.start();
        for (byte[] end : cuts.subSet(range.start(), false, range.end(), true)) {
            KeyRange part = new KeyRange(start, end);
            try (Database database = openWithout(gap -> gap.overlaps(part));
                    View view = database.view(new HitRate())) {
                view.scanUncached(part, row -> {
                    visitor.accept(row);
                    return true;
                });
            }
            start = end;
        }
    }

    @Override
    public void close() {
        try {
            ScratchManifest.delete(scratch);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A MANIFEST that accounts for every write knows which files are left over from a crash. Otherwise all count. */
    private List<Path> tableFiles() throws IOException {
        try (Database database = opener.checked(mark, "It is being salvaged.")) {
            return database.db.getLiveFilesMetaData().stream()
                    .map(file -> Path.of(file.path() + file.fileName()))
                    .toList();
        } catch (RocksDBException damage) {
            // Only this message tells Java of a file that is listed but gone. The tally may be in other files.
            TABLE_FILE
                    .matcher(String.valueOf(damage.getMessage()))
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .filter(name -> Files.notExists(folder.database().resolve(name)))
                    .forEach(lostFiles::add);
            return folder.databaseFiles("sst");
        }
    }

    private Tally tally() {
        try (Database database = openWithout(Gap::reachesTally)) {
            return Tally.read(database);
        } catch (RocksDBException failure) {
            throw unsalvageable(failure);
        }
    }

    private Database openWithout(Predicate<Gap> isInTheWay) {
        try {
            ScratchManifest.write(
                    scratch,
                    readableFiles.stream()
                            .filter(file -> !gaps.containsKey(file) || !isInTheWay.test(gaps.get(file)))
                            .toList());
            return Database.openReadOnly(options(), scratch.toString(), "It is being salvaged.");
        } catch (IOException | RocksDBException failure) {
            throw unsalvageable(failure);
        }
    }

    private RocksOptions options() {
        return opener.options(mark).salvaging(folder.database());
    }

    private static StoreException unsalvageable(Exception failure) {
        return new StoreException("cannot salvage the data: " + failure.getMessage(), failure);
    }
}

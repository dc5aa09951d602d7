package io.tablerock.engine.rocks;

import io.tablerock.engine.store.KeyRange;
import java.nio.file.Path;
import java.util.Optional;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDBException;
import org.rocksdb.SstFileReader;
import org.rocksdb.SstFileReaderIterator;

/** The keys that a damaged table file cannot answer for. */
public record Gap(KeyRange keys) {
    /** After every key, the tally's too. */
    static final byte[] END_OF_KEYS = {(byte) 0xff, (byte) 0xff};

    public boolean overlaps(KeyRange range) {
        return !keys.from(range.start()).until(range.end()).isEmpty();
    }

    /** The tally's keys end every file that has them. */
    boolean reachesTally() {
        return overlaps(new KeyRange(Tally.USER_KEYS.end(), END_OF_KEYS));
    }

    /**
     * Reads towards the damage from both ends. Empty if there is none; throws if the file cannot even be opened. The gap
     * includes the last readable key before it, since a scan that has that key in its range looks further.
     */
    static Optional<Gap> find(Path file, RocksOptions options) throws RocksDBException {
        try (SstFileReader reader = new SstFileReader(options.database());
                ReadOptions reading = new ReadOptions().setFillCache(false)) {
            reader.open(file.toString());
            try (SstFileReaderIterator forwards = reader.newIterator(reading);
                    SstFileReaderIterator backwards = reader.newIterator(reading)) {
                byte[] start = {};
                for (forwards.seekToFirst(); forwards.isValid(); forwards.next()) {
                    start = forwards.key();
                }
                if (!hasFailed(forwards)) {
                    return Optional.empty();
                }
                byte[] end = END_OF_KEYS;
                for (backwards.seekToLast(); backwards.isValid(); backwards.prev()) {
                    end = backwards.key();
                }
                return Optional.of(new Gap(new KeyRange(start, end)));
            }
        }
    }

    private static boolean hasFailed(SstFileReaderIterator iterator) {
        try {
            iterator.status();
            return false;
        } catch (RocksDBException damage) {
            return true;
        }
    }
}

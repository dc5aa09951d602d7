package io.tablerock.engine.rocks;

import org.rocksdb.RocksDBException;
import org.rocksdb.Status;

/** The reasons for which a data folder takes no writes, in the words that clients and the health check get. */
final class DiskTrouble {
    static final String FULL = "The disk is full; free some space or delete data.";
    static final String FAILING = "The disk reports errors; writing resumes by itself once it is sound.";
    static final String DAMAGED = "A data file is damaged; stop the server and run 'tablerock verify'.";

    private DiskTrouble() {}

    static String of(Exception failure) {
        Status status = failure instanceof RocksDBException rocks ? rocks.getStatus() : null;
        if (status != null && status.getCode() == Status.Code.Corruption) {
            return DAMAGED;
        }
        return status != null && status.getSubCode() == Status.SubCode.NoSpace ? FULL : FAILING;
    }
}

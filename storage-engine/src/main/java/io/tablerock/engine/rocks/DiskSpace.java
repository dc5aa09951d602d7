package io.tablerock.engine.rocks;

import java.io.IOException;

/** How much of the disk is kept from new data, so that RocksDB always has room to get rid of old. */
final class DiskSpace {
    /** For logs and flushes. */
    private static final int RESERVED_MEMTABLES = 4;

    /** Enough to open the database and flush both memtables, and less than the reserve that it is part of. */
    private static final int BALLAST_MEMTABLES_MAX = 3;

    private static final long BALLAST_BYTES_MIN = 1 << 20;

    private final DataFolder folder;
    private final long memtableBytes;
    private final Ballast ballast;

    DiskSpace(DataFolder folder, long memtableBytes) {
        this.folder = folder;
        this.memtableBytes = memtableBytes;
        this.ballast = new Ballast(folder.ballast());
    }

    /** What is left for new data; negative once the reserve is broken into. */
    long spareBytes(Database database) {
        // A compaction writes its output before it deletes its input.
        long compactionBytes = Math.min(database.fileBytes(), RocksOptions.COMPACTED_MEMTABLES_MAX * memtableBytes);
        return folder.usableBytes() + ballast.bytes() - RESERVED_MEMTABLES * memtableBytes - compactionBytes;
    }

    /** The ballast grows and shrinks with the data, so that a small folder stays small. */
    void keepBallast(Database database) throws IOException {
        if (spareBytes(database) > 0) {
            long dataBytes = database.fileBytes() + database.property("cur-size-all-mem-tables");
            long wanted = Math.min(BALLAST_BYTES_MIN + dataBytes, BALLAST_MEMTABLES_MAX * memtableBytes);
            ballast.shrinkTowards(wanted);
            ballast.growTowards(wanted);
        }
    }

    void releaseBallast() {
        ballast.release();
    }
}

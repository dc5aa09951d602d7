package io.tablerock.server;

/**
 * How one figure for the whole process is shared out. The start scripts give the Java heap a quarter; what is left
 * after the shares here is for the JVM itself and the allocator's slack.
 */
public record MemoryPlan(long totalBytes) {
    public static final long DEFAULT_BYTES = 512L << 20;
    private static final long BYTES_MIN = 256L << 20;

    public MemoryPlan {
        if (totalBytes < BYTES_MIN) {
            throw new IllegalArgumentException("the server needs at least " + (BYTES_MIN >> 20) + " MB of memory");
        }
    }

    /** RocksDB's block cache and memtables, and the data itself if that is kept in memory. */
    long storeBytes() {
        return totalBytes / 8 * 3;
    }

    /** Responses that clients have yet to read. Requests get a part of the heap in proportion. */
    long bufferBytes() {
        return totalBytes / 8;
    }

    /** Parsing the largest batch, or echoing it, takes half of the heap that comes with 256 MB. */
    int workers() {
        return (int) Math.min(totalBytes / BYTES_MIN, Runtime.getRuntime().availableProcessors());
    }
}

package io.tablerock.server;

import io.tablerock.server.transport.TransportLimits;

/**
 * How one figure for the whole process is shared out. The start scripts give the Java heap a quarter; what is left
 * after the shares here is for the JVM itself and the allocator's slack.
 */
public record MemoryPlan(long totalBytes) {
    public static final long DEFAULT_BYTES = 512L << 20;
    private static final long BYTES_MIN = 256L << 20;
    private static final int CONNECTIONS_MAX = 64 << 10;

    /** Each loop keeps buffers of its own, and this many already outrun the one thread that commits. */
    private static final int LOOPS_MAX = 8;

    public MemoryPlan {
        if (totalBytes < BYTES_MIN) {
            throw new IllegalArgumentException("the server needs at least " + (BYTES_MIN >> 20) + " MB of memory");
        }
    }

    /** RocksDB's block cache and memtables, and the data itself if that is kept in memory. */
    long storeBytes() {
        return totalBytes / 8 * 3;
    }

    /** An idle connection takes under 2 KB of the heap, or 16 KB with TLS. A request takes several times its size. */
    TransportLimits transport(boolean secure) {
        int loops = Math.min(LOOPS_MAX, threadsAt(64 << 20));
        int connections = (int) Math.min(CONNECTIONS_MAX, spareBytes() / (secure ? 256 << 10 : 32 << 10));
        return new TransportLimits(loops, connections, spareBytes() / 32, totalBytes / 8, TransportLimits.TICK);
    }

    long workroomBytes() {
        return spareBytes() / 12;
    }

    /** Parsing the largest batch, or echoing it, takes half of the heap that comes with 256 MB. */
    int workers() {
        return threadsAt(BYTES_MIN);
    }

    /** What sizes the budgets for many requests. The heap of the rest is for the server itself and one largest request. */
    private long spareBytes() {
        return totalBytes - (128 << 20);
    }

    /** One for each core, if there is that much memory for each. */
    private int threadsAt(long bytesEach) {
        return (int) Math.min(totalBytes / bytesEach, Runtime.getRuntime().availableProcessors());
    }
}

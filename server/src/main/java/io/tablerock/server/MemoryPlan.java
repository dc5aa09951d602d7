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

    public MemoryPlan {
        if (totalBytes < BYTES_MIN) {
            throw new IllegalArgumentException("the server needs at least " + (BYTES_MIN >> 20) + " MB of memory");
        }
    }

    /** RocksDB's block cache and memtables, and the data itself if that is kept in memory. */
    long storeBytes() {
        return totalBytes / 8 * 3;
    }

    /** An idle connection takes under 2 KB of the heap, or 12 KB with TLS. A request takes several times its size. */
    TransportLimits transport(boolean secure) {
        int connections = (int) Math.min(CONNECTIONS_MAX, totalBytes / (secure ? 256 << 10 : 32 << 10));
        return new TransportLimits(connections, totalBytes / 32, totalBytes / 8, TransportLimits.TICK);
    }

    /** Parsing the largest batch, or echoing it, takes half of the heap that comes with 256 MB. */
    int workers() {
        return (int) Math.min(totalBytes / BYTES_MIN, Runtime.getRuntime().availableProcessors());
    }
}

package io.tablerock.protocol.model;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** How much a table holds. Bytes are counted as Azure counts them against an entity's limit. */
public record TableStats(long rows, long bytes, long partitions, List<Partition> largestPartitions) {
    private static final int LISTED_PARTITIONS_MAX = 10;

    public record Partition(String partitionKey, long rows, long bytes) {}

    /** Takes the entities of a table in key order, in constant memory. Not thread-safe. */
    public static final class Builder {
        private static final Comparator<Partition> LARGEST_FIRST =
                Comparator.comparingLong(Partition::bytes).reversed().thenComparing(Partition::partitionKey);

        private final NavigableSet<Partition> largest = new TreeSet<>(LARGEST_FIRST);
        private Partition current = new Partition("", 0, 0);
        private long rows;
        private long bytes;
        private long partitions;

        public void add(EntityKey key, PropertyList properties) {
            if (!key.partitionKey().equals(current.partitionKey)) {
                endPartition();
            }
            current = new Partition(key.partitionKey(), current.rows + 1, current.bytes + properties.entityBytes(key));
        }

        public TableStats build() {
            endPartition();
            return new TableStats(rows, bytes, partitions, List.copyOf(largest));
        }

        private void endPartition() {
            if (current.rows == 0) {
                return;
            }
            rows += current.rows;
            bytes += current.bytes;
            partitions++;
            largest.add(current);
            if (largest.size() > LISTED_PARTITIONS_MAX) {
                largest.pollLast();
            }
            current = new Partition("", 0, 0);
        }
    }
}

package io.tablerock.engine.store;

/**
 * Figures for an operator. The counts run from when the store was opened.
 *
 * @param syncs synced writes to the log, each shared by a group of commits
 * @param syncNanos the time that those took, stalls included
 * @param stalledNanos how long writes were held up for compaction to catch up; an I/O error resets it
 * @param writeFailures how often writing has stopped after an I/O error
 * @param storedBytes the size of the data files, without the log
 * @param freeBytes what the disk has left, or the in-memory store
 */
public record StoreUsage(
        long syncs,
        long syncNanos,
        long stalledNanos,
        long writeFailures,
        long storedBytes,
        long freeBytes,
        int queuedCommits,
        long openViews) {}

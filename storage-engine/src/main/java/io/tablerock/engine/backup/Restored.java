package io.tablerock.engine.backup;

/** What a restore brought back, and how many rows it left out because they have expired since the backup. */
public record Restored(long tables, long entities, long expired) {}

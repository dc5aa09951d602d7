package io.tablerock.engine.backup;

/** How much a backup holds, or a restore brought back. */
public record BackupSize(long tables, long entities) {}

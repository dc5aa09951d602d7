package io.tablerock.engine.backup;

/** How much a backup holds. */
public record BackupSize(long tables, long entities) {}

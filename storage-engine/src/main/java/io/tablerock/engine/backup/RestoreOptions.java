package io.tablerock.engine.backup;

import io.tablerock.protocol.model.TableName;
import org.jspecify.annotations.Nullable;

/**
 * What to restore, and how.
 *
 * @param only the one table to restore, or null for every table and the service properties
 * @param replace whether to overwrite what exists, rather than throw a 409
 * @param withoutExpiry whether to turn expiry off, and so bring back the rows that have expired since the backup
 */
public record RestoreOptions(@Nullable TableName only, boolean replace, boolean withoutExpiry) {}

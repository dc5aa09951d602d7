/** The {@link io.tablerock.engine.store.Store} on RocksDB, on disk or in memory. */
@NullMarked
package io.tablerock.engine.rocks;

import org.jspecify.annotations.NullMarked;

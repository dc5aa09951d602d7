/** Ordered, versioned bytes with atomic conditional commits. Nothing here knows about tables. */
@NullMarked
package io.tablerock.engine.store;

import org.jspecify.annotations.NullMarked;

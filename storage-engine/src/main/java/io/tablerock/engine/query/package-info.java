/** Queries: from a filter to key ranges, and from those to a page. */
@NullMarked
package io.tablerock.engine.query;

import org.jspecify.annotations.NullMarked;

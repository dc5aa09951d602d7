/** The catalogue of tables, and transactions on their entities. */
@NullMarked
package io.tablerock.engine.table;

import org.jspecify.annotations.NullMarked;

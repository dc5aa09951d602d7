/** Background work on live tables: building indexes and deleting expired rows. */
@NullMarked
package io.tablerock.engine.upkeep;

import org.jspecify.annotations.NullMarked;

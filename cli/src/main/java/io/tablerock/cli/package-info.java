/** The {@code tablerock} command. */
@NullMarked
package io.tablerock.cli;

import org.jspecify.annotations.NullMarked;

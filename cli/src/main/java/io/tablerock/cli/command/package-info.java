/** The commands other than {@code serve}. */
@NullMarked
package io.tablerock.cli.command;

import org.jspecify.annotations.NullMarked;

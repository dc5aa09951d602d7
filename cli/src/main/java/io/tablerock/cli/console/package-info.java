/** The user's end of a command: its output, its questions, its progress and its complaints. */
@NullMarked
package io.tablerock.cli.console;

import org.jspecify.annotations.NullMarked;

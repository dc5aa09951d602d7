/** Starts and stops a whole server. */
@NullMarked
package io.tablerock.server;

import org.jspecify.annotations.NullMarked;

/** The web console's own side of the server: its files, its downloads and the traffic that it charts. */
@NullMarked
package io.tablerock.server.console;

import org.jspecify.annotations.NullMarked;

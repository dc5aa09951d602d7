/** Checks the data folder of a stopped server, and rebuilds a damaged one from what is left. */
@NullMarked
package io.tablerock.engine.verify;

import org.jspecify.annotations.NullMarked;

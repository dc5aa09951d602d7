/** Fills a new server from Azurite's data file or a folder of seed files, before it answers any request. */
@NullMarked
package io.tablerock.cli.firststart;

import org.jspecify.annotations.NullMarked;

/** A client for any table service: this one, Azurite or Azure. */
@NullMarked
package io.tablerock.cli.client;

import org.jspecify.annotations.NullMarked;

/** HTTP messages as plain values, whether they came from a socket or from inside a batch. */
@NullMarked
package io.tablerock.protocol.http;

import org.jspecify.annotations.NullMarked;

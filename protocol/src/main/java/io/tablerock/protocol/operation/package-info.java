/** What a request asks for and what came of it, with no trace of how either is spelled. */
@NullMarked
package io.tablerock.protocol.operation;

import org.jspecify.annotations.NullMarked;

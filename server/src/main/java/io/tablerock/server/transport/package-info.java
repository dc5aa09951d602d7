/** Sockets, TLS and HTTP/1.1 on Netty. Knows requests and responses, but not what they mean. */
@NullMarked
package io.tablerock.server.transport;

import org.jspecify.annotations.NullMarked;

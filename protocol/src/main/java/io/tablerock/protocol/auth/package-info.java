/** Account keys, and the strings that Shared Key and shared access signatures sign with them. */
@NullMarked
package io.tablerock.protocol.auth;

import org.jspecify.annotations.NullMarked;

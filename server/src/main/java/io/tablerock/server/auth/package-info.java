/** Who is asking, and what they may do. */
@NullMarked
package io.tablerock.server.auth;

import org.jspecify.annotations.NullMarked;

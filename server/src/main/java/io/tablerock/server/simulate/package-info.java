/** The behaviour of Azure that programs meet only in production, on demand. Each part wraps the real operations. */
@NullMarked
package io.tablerock.server.simulate;

import org.jspecify.annotations.NullMarked;

/** What operators see of a running server: metrics and the access log. */
@NullMarked
package io.tablerock.server.monitor;

import org.jspecify.annotations.NullMarked;

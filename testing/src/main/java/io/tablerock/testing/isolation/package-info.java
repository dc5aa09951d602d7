/** Keeps the embedded server's libraries apart from its user's. Not for use outside this jar. */
@NullMarked
package io.tablerock.testing.isolation;

import org.jspecify.annotations.NullMarked;

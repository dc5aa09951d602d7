/** Runs Tablerock inside a test's JVM. Start with {@link io.tablerock.testing.TablerockExtension}. */
@NullMarked
package io.tablerock.testing;

import org.jspecify.annotations.NullMarked;

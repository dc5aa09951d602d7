/** Copies of one account, in a format that does not depend on the store. */
@NullMarked
package io.tablerock.engine.backup;

import org.jspecify.annotations.NullMarked;

/** Scratch space for work that is larger than memory. */
@NullMarked
package io.tablerock.interchange.spool;

import org.jspecify.annotations.NullMarked;

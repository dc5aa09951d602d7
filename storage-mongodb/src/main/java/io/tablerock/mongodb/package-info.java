/** The store on a MongoDB cluster, which many servers share. {@code docs/scale-out.md} gives the design. */
@NullMarked
package io.tablerock.mongodb;

import org.jspecify.annotations.NullMarked;

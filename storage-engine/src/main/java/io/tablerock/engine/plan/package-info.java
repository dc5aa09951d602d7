/** Works out from a filter where its rows can be. Reads no data. */
@NullMarked
package io.tablerock.engine.plan;

import org.jspecify.annotations.NullMarked;

/** Tables over ordered bytes. */
@NullMarked
package io.tablerock.engine;

import org.jspecify.annotations.NullMarked;

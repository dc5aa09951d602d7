/** The bytes of keys and catalogue records. {@code docs/storage-format.md} describes the same. */
@NullMarked
package io.tablerock.engine.codec;

import org.jspecify.annotations.NullMarked;

/** Readers and writers of files of entities, over plain streams. */
@NullMarked
package io.tablerock.interchange.format;

import org.jspecify.annotations.NullMarked;

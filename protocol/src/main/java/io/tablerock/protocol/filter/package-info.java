/** The {@code $filter} language: its syntax tree and its parser. */
@NullMarked
package io.tablerock.protocol.filter;

import org.jspecify.annotations.NullMarked;

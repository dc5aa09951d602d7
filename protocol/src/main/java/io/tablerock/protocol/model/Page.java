package io.tablerock.protocol.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of the answer to a query. A short or empty page may still have a next one.
 *
 * @param next where the following page starts, inclusive, or null if this is the last
 */
public record Page<T, K>(List<T> items, @Nullable K next) {}

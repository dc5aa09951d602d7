package io.tablerock.engine.codec;

/**
 * What the catalogue knows of a secondary index.
 *
 * @param id prefixes the keys of its entries, and is never used again
 * @param ready whether every row has its entry. Writes keep an index up from the start, but queries wait for this
 */
public record IndexRecord(String property, long id, boolean ready) {}

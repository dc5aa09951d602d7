package io.tablerock.protocol.model;

/**
 * A stored entity.
 *
 * @param timestamp when it was last written, in {@link Ticks}; no two writes of one key share a value
 */
public record Entity(EntityKey key, long timestamp, PropertyList properties) {}

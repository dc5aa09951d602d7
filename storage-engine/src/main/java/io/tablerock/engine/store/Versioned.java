package io.tablerock.engine.store;

/** A value, and the version that its writer gave it. */
@SuppressWarnings("ArrayRecordComponent") // A carrier, which is never compared.
public record Versioned(long version, byte[] value) {}

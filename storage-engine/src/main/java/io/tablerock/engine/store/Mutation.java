package io.tablerock.engine.store;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One step of a commit. */
@SuppressWarnings("ArrayRecordComponent") // Carriers, which are never compared.
public sealed interface Mutation {
    byte[] key();

    Condition condition();

    /** Changes nothing, but holds the commit to its condition. */
    record Check(byte[] key, Condition condition) implements Mutation {}

    /**
     * A cheaper {@link Check}, of a record that is read by {@link Store#getLeased}. The condition held at some moment
     * during the call, but the commit may land just after the record has changed; see {@link Store#settle}.
     */
    record Premise(byte[] key, Condition condition) implements Mutation {}

    /** The steps that say outright what a key becomes. */
    sealed interface Write extends Mutation {}

    record Put(byte[] key, Condition condition, long version, byte[] value) implements Write {}

    record Delete(byte[] key, Condition condition) implements Write {}

    /**
     * Unconditional writes, to this key or to others, that depend on this key's current value. Because the store runs
     * {@code writes} itself, writers of one key need not race each other from read to commit. It must be quick and pure,
     * as it may run again, and the other keys must not be leased ones.
     */
    record Derive(byte[] key, Condition condition, Function<Optional<Versioned>, List<Write>> writes)
            implements Mutation {}
}

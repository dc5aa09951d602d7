package io.tablerock.engine.store;

import java.util.function.UnaryOperator;

/** One step of a commit. */
@SuppressWarnings("ArrayRecordComponent") // Carriers, which are never compared.
public sealed interface Mutation {
    byte[] key();

    Condition condition();

    /** Changes nothing, but holds the commit to its condition. */
    record Check(byte[] key, Condition condition) implements Mutation {}

    record Put(byte[] key, Condition condition, long version, byte[] value) implements Mutation {}

    /**
     * A put whose value depends on the current one, which is empty if there is none. Because the store runs
     * {@code change} itself, writers of one key need not race each other from read to commit. It must be quick and pure.
     */
    record Rewrite(byte[] key, Condition condition, long version, UnaryOperator<byte[]> change) implements Mutation {}

    record Delete(byte[] key, Condition condition) implements Mutation {}
}

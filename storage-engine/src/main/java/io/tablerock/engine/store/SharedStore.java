package io.tablerock.engine.store;

/** Where a store is that lies outside this process. Its {@code toString} says where, and shows no secret. */
public interface SharedStore {
    /** Blocks, and throws {@link StoreException}. */
    Store open();
}

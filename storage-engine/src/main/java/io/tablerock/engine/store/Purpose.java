package io.tablerock.engine.store;

/** What a commit does to the space that a store takes, which decides whether a full store accepts it. */
public enum Purpose {
    ADD,
    /** It deletes data, or is a small step towards that. Such commits are the way out of a full store. */
    FREE
}

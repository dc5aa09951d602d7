package io.tablerock.engine.store;

/** What a store refuses at the moment. The reason is a fixed sentence, which anybody may see. */
public record Trouble(Extent extent, String reason) {
    public enum Extent {
        /** Reads and writes of some keys, while the others are served. */
        SOME_KEYS,
        WRITES,
        EVERYTHING
    }
}

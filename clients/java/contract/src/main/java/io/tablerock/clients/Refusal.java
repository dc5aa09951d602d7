package io.tablerock.clients;

import org.jspecify.annotations.Nullable;

/** An error response, as the SDK understood it. */
public final class Refusal extends RuntimeException {
    private final String code;
    private final @Nullable Integer failedIndex;

    /** The index is that of the write which failed a batch. */
    public Refusal(String code, @Nullable Integer failedIndex, Exception cause) {
        super(code, cause);
        this.code = code;
        this.failedIndex = failedIndex;
    }

    String code() {
        return code;
    }

    @Nullable
    Integer failedIndex() {
        return failedIndex;
    }
}

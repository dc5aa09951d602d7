package io.tablerock.engine.store;

/** The store could not do its work. The message is one line that an operator can act on. */
public final class StoreException extends RuntimeException {
    public StoreException(String message) {
        super(message);
    }

    public StoreException(String message, Throwable cause) {
        super(message, cause);
    }
}

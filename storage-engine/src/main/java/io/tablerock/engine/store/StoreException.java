package io.tablerock.engine.store;

/** The store could not do its work. The message is one line that an operator can act on. */
public sealed class StoreException extends RuntimeException {
    /** The store cannot be reached at the moment. The same call may succeed later. */
    public static final class Unreachable extends StoreException {
        public Unreachable(String message) {
            super(message);
        }
    }

    public StoreException(String message) {
        super(message);
    }

    public StoreException(String message, Throwable cause) {
        super(message, cause);
    }
}

package io.tablerock.interchange.format;

import io.tablerock.protocol.http.Body;
import java.io.IOException;

/** Turns pages of entities into a file. Closing a writer leaves its stream open. Not thread-safe. */
public interface RowWriter extends AutoCloseable {
    /** Takes whole lines of {@link QueryPage#lines}. */
    void write(Body lines) throws IOException;

    /** Completes the file. Without this call, a format that can show that it is incomplete does so. */
    void finish() throws IOException;

    @Override
    default void close() {}
}

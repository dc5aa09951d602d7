package io.tablerock.interchange.format;

import io.tablerock.protocol.http.Body;
import java.io.IOException;

/** Turns pages of entities into a file. Closing a writer leaves its stream open. Only {@link #prepare} is thread-safe. */
public interface RowWriter extends AutoCloseable {
    /** Takes whole lines of {@link QueryPage#lines}. */
    default void write(Body lines) throws IOException {
        append(prepare(lines));
    }

    /** The part of {@link #write} that needs no order, and that several threads may therefore do at once. */
    default Body prepare(Body lines) throws IOException {
        return lines;
    }

    /** The rest of {@link #write}. */
    void append(Body prepared) throws IOException;

    /** Completes the file. Without this call, a format that can show that it is incomplete does so. */
    void finish() throws IOException;

    @Override
    default void close() {}
}

package io.tablerock.interchange.format;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a file, in its order. Closing a reader closes its stream. */
public interface RowReader extends Closeable {
    /** Null after the last row. Throws {@link BadInputException} at a bad one, and is then of no more use. */
    @Nullable
    Row next() throws IOException;

    /** Sentences on what the reader decided for itself, for the user to check once all is read. */
    List<String> notes();
}

package io.tablerock.interchange.format;

import io.tablerock.protocol.http.Body;
import java.io.IOException;
import java.io.OutputStream;

/** One entity a line. */
record JsonLinesWriter(OutputStream out) implements RowWriter {
    @Override
    public void append(Body lines) throws IOException {
        out.write(lines.array(), lines.offset(), lines.length());
    }

    @Override
    public void finish() {}
}

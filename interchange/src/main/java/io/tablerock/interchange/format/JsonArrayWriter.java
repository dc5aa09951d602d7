package io.tablerock.interchange.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;

/** One array, with one entity a line. */
final class JsonArrayWriter implements RowWriter {
    private final OutputStream out;
    private final ByteWriter text = new ByteWriter(1024);
    private boolean started;

    JsonArrayWriter(OutputStream out) {
        this.out = out;
    }

    @Override
    public void append(Body lines) throws IOException {
        byte[] bytes = lines.array();
        int start = lines.offset();
        text.truncate(0);
        for (int at = start; at < lines.offset() + lines.length(); at++) {
            if (bytes[at] == '\n') {
                text.put(started ? ',' : '[', '\n').put(bytes, start, at);
                started = true;
                start = at + 1;
            }
        }
        out.write(text.array(), 0, text.length());
    }

    @Override
    public void finish() throws IOException {
        out.write((started ? "\n]\n" : "[]\n").getBytes(UTF_8));
    }
}

package io.tablerock.interchange.format;

import io.tablerock.protocol.http.Body;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Compresses what another writer writes, at the fastest level: the default takes three times as long to save a sixth. */
final class GzipWriter implements RowWriter {
    private final Zipper zipper;
    private final RowWriter plain;

    GzipWriter(OutputStream out, Function<OutputStream, RowWriter> plainWriter) throws IOException {
        zipper = new Zipper(out);
        plain = plainWriter.apply(zipper);
    }

    @Override
    public Body prepare(Body lines) throws IOException {
        return plain.prepare(lines);
    }

    @Override
    public void append(Body prepared) throws IOException {
        plain.append(prepared);
    }

    @Override
    public void finish() throws IOException {
        plain.finish();
        zipper.finish();
    }

    @Override
    public void close() {
        zipper.release();
        plain.close();
    }

    private static final class Zipper extends GZIPOutputStream {
        Zipper(OutputStream out) throws IOException {
            super(out, 64 * 1024);
            def.setLevel(Deflater.BEST_SPEED);
        }

        /** Unlike {@code close}, this writes no trailer that would make half a file look whole. */
        void release() {
            def.end();
        }
    }
}

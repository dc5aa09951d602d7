package io.tablerock.interchange.spool;

import static java.util.Objects.requireNonNull;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.SortableText;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Records that are appended and later read back. Once they outgrow a buffer they go to a temporary file, which has no
 * name and so cannot outlive the process. Failures are {@link UncheckedIOException}s. Not thread-safe.
 */
public final class Spool implements AutoCloseable {
    private static final int BUFFERED_BYTES_MAX = 1 << 20;
    private static final int READ_BYTES = 32 * 1024;

    private final Path folder;
    private final ByteWriter buffered = new ByteWriter(1024);
    private @Nullable FileChannel file;
    private long fileBytes;

    public Spool() {
        this(Path.of(System.getProperty("java.io.tmpdir")));
    }

    public Spool(Path folder) {
        this.folder = folder;
    }

    /** Adds a text to a record under construction, in the form that {@link #text} reads. */
    public static ByteWriter putText(ByteWriter record, String text) {
        byte[] bytes = SortableText.encode(text);
        return record.bigEndian(bytes.length, Integer.BYTES).put(bytes);
    }

    public static String text(ByteBuffer record) {
        int length = record.getInt();
        int start = record.arrayOffset() + record.position();
        record.position(record.position() + length);
        return SortableText.decode(record.array(), start, start + length);
    }

    /** The position after the last record. */
    public long end() {
        return fileBytes + buffered.length();
    }

    public void append(ByteWriter record) {
        append(Body.of(record));
    }

    public void append(Body record) {
        buffered.bigEndian(record.length(), Integer.BYTES)
                .put(record.array(), record.offset(), record.offset() + record.length());
        if (buffered.length() > BUFFERED_BYTES_MAX) {
            flush();
        }
    }

    /** The records between two positions that {@link #end} gave. */
    public Cursor read(long from, long to) {
        if (file != null) {
            flush();
            return new Cursor(ByteBuffer.allocate(0), from, to);
        }
        return new Cursor(ByteBuffer.wrap(buffered.array(), (int) from, (int) (to - from)), to, to);
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException failure) {
            throw unusable(failure);
        }
    }

    private void flush() {
        try {
            if (file == null) {
                file = FileChannel.open(
                        Files.createTempFile(folder, ".tablerock", ".spool"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            Channels.newOutputStream(file).write(buffered.array(), 0, buffered.length());
            fileBytes += buffered.length();
            buffered.truncate(0);
        } catch (IOException failure) {
            throw unusable(failure);
        }
    }

    private UncheckedIOException unusable(IOException failure) {
        return new UncheckedIOException("use a temporary file in " + folder, failure);
    }

    public final class Cursor {
        private final long end;
        private ByteBuffer window;
        private long position;

        private Cursor(ByteBuffer window, long position, long end) {
            this.window = window;
            this.position = position;
            this.end = end;
        }

        /** The next record, valid until the next call, or null after the last. */
        public @Nullable ByteBuffer next() {
            if (!window.hasRemaining() && position == end) {
                return null;
            }
            int length = filled(Integer.BYTES).getInt();
            ByteBuffer record = filled(length).slice(window.position(), length);
            window.position(window.position() + length);
            return record;
        }

        private ByteBuffer filled(int bytes) {
            if (window.remaining() >= bytes) {
                return window;
            }
            window = window.capacity() < bytes
                    ? ByteBuffer.allocate(Math.max(bytes, READ_BYTES)).put(window)
                    : window.compact();
            window.limit((int) Math.min(window.capacity(), window.position() + end - position));
            try {
                while (window.hasRemaining()) {
                    int count = requireNonNull(file).read(window, position);
                    if (count < 0) {
                        throw new EOFException("it was cut short");
                    }
                    position += count;
                }
            } catch (IOException failure) {
                throw unusable(failure);
            }
            return window.flip();
        }
    }
}

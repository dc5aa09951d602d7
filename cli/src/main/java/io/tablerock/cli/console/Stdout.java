package io.tablerock.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Standard output, which carries data only. Unlike {@code System.out}, it fails when it cannot write. */
public final class Stdout extends OutputStream {
    public static final Stdout STREAM = new Stdout();

    /** The reader of the pipe has all that it wants, as {@code head} soon does. The command ends without a word. */
    public static final class ClosedException extends RuntimeException {}

    private static final int FILE_TYPE_MASK = 0xf000;
    private static final int FILE_TYPE_PIPE = 0x1000;
    private static final int FILE_TYPE_SOCKET = 0xc000;

    private final OutputStream out = new FileOutputStream(FileDescriptor.out);

    private Stdout() {}

    /** A stream for lines of data, which reach a pipe or a file as they are, and a terminal made harmless. */
    public static OutputStream forData() {
        if (!Terminal.STDOUT.isAttached()) {
            return STREAM;
        }
        return new OutputStream() {
            private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

            @Override
            public void write(int next) {
                if (next == '\n') {
                    line(pending.toString(UTF_8));
                    pending.reset();
                } else {
                    pending.write(next);
                }
            }
        };
    }

    /** Prints one line, with any control characters in it made harmless. */
    public static void line(String text) {
        byte[] bytes = (Terminal.printable(text) + "\n").getBytes(UTF_8);
        STREAM.write(bytes, 0, bytes.length);
    }

    /** Prints rows as aligned columns. */
    public static void columns(List<List<String>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                widths.merge(i, Terminal.printable(row.get(i)).length(), Math::max);
            }
        }
        for (List<String> row : rows) {
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                String cell = Terminal.printable(row.get(i));
                text.append(cell).append(" ".repeat(widths.getOrDefault(i, 0) - cell.length() + 2));
            }
            line(text.toString().stripTrailing());
        }
    }

    @Override
    public void write(int singleByte) {
        write(new byte[] {(byte) singleByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            out.write(bytes, offset, length);
        } catch (IOException failure) {
            throw isPipe() ? new ClosedException() : CommandException.cannot("write the output", failure);
        }
    }

    private static boolean isPipe() {
        try {
            int type = (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE_MASK;
            return type == FILE_TYPE_PIPE || type == FILE_TYPE_SOCKET;
        } catch (IOException | UnsupportedOperationException notUnix) {
            return File.separatorChar == '\\';
        }
    }
}

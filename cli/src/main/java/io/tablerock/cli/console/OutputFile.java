package io.tablerock.cli.console;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file that the user named, or stdout for {@code -}. A file is written under another name and renamed once it is whole
 * and synced, so until then its own name holds what it held before, or nothing.
 */
public final class OutputFile implements Closeable {
    public static final String STDOUT = "-";

    /** A file on its way to {@code target}. */
    private record Draft(Path path, FileChannel channel, Path target) {}

    private final OutputStream stream;
    private final @Nullable Draft draft;

    /** {@code isText} is false for bytes that a terminal must not get. */
    public OutputFile(String name, boolean isText) throws IOException {
        Path path = Path.of(name);
        if (isStdout(name)) {
            if (!isText && Terminal.STDOUT.isAttached()) {
                throw new CommandException("this output is not text; name a file, or redirect it");
            }
            draft = null;
            stream = Stdout.forData();
        } else if (Files.exists(path) && !Files.isRegularFile(path)) {
            draft = null;
            stream = Files.newOutputStream(path);
        } else {
            draft = draftOf(Files.exists(path) ? path.toRealPath() : path.toAbsolutePath());
            stream = Channels.newOutputStream(draft.channel);
        }
    }

    public static boolean isStdout(String name) {
        return name.equals(STDOUT) || name.equals("/dev/stdout");
    }

    public OutputStream stream() {
        return stream;
    }

    /** Where there is most likely room for as much again. */
    public Path scratchFolder() {
        return draft == null ? Path.of(System.getProperty("java.io.tmpdir")) : requireNonNull(draft.path.getParent());
    }

    public void complete() throws IOException {
        if (draft != null) {
            draft.channel.force(true);
            stream.close();
            Files.move(draft.path, draft.target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void close() throws IOException {
        stream.close();
        if (draft != null) {
            Files.deleteIfExists(draft.path);
        }
    }

    private static Draft draftOf(Path target) throws IOException {
        Path path = target.resolveSibling(target.getFileName() + "."
                + Integer.toHexString(ThreadLocalRandom.current().nextInt()) + ".partial");
        path.toFile().deleteOnExit();
        FileChannel channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        if (Files.exists(target)
                && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(target));
        }
        return new Draft(path, channel, target);
    }
}

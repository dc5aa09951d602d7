package io.tablerock.cli.console;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that the user named, or stdin for {@code -}. */
public record InputFile(String name) {
    public InputStream open() throws IOException {
        return isStdin() ? System.in : Files.newInputStream(Path.of(name));
    }

    /** A bar for reading all of it. */
    public Progress progress(String task) throws IOException {
        Path file = Path.of(name);
        return Progress.ofBytes(task, !isStdin() && Files.isRegularFile(file) ? Files.size(file) : Progress.UNKNOWN);
    }

    public boolean isStdin() {
        return name.equals("-");
    }

    @Override
    public String toString() {
        return isStdin() ? "standard input" : name;
    }
}

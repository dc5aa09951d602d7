package io.tablerock.cli.command;

import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.OutputFile;
import io.tablerock.interchange.format.Format;
import io.tablerock.interchange.format.RowWriter;
import io.tablerock.protocol.http.Body;
import java.io.IOException;
import java.nio.file.Path;

/** A file of entities on its way out. Unless it is completed, it leaves nothing that looks whole. */
final class RowOutput implements AutoCloseable {
    private final String name;
    private final OutputFile file;
    private final RowWriter writer;

    RowOutput(String name, Format format, boolean gzip, FormatOptions options) {
        this.name = name;
        try {
            file = new OutputFile(name, !gzip);
            writer = format.write(file.stream(), options.forWriting(gzip, file));
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    Path scratchFolder() {
        return file.scratchFolder();
    }

    /** Safe from any thread. */
    Body prepare(Body lines) {
        try {
            return writer.prepare(lines);
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    void append(Body prepared) {
        try {
            writer.append(prepared);
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    void complete() {
        try {
            writer.finish();
            file.complete();
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    @Override
    public void close() {
        try (file) {
            writer.close();
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    private CommandException unwritable(IOException failure) {
        return CommandException.cannot("write " + name, failure);
    }
}

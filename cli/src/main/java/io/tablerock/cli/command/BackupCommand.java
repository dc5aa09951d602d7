package io.tablerock.cli.command;

import io.tablerock.cli.console.Amounts;
import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.OutputFile;
import io.tablerock.cli.console.Progress;
import io.tablerock.cli.console.Stderr;
import io.tablerock.engine.backup.BackupReader;
import io.tablerock.engine.backup.BackupSize;
import io.tablerock.protocol.model.ServiceException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code tablerock backup}. */
@Command(
        name = "backup",
        description = "Save a consistent copy of an account from a running Tablerock, checking it as it arrives.",
        footer = {"%nExamples:", "  tablerock backup shop.backup", "  tablerock backup - | zstd > shop.backup.zst"})
public final class BackupCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "Where to save it; - for standard output.")
    private String name = "";

    @Mixin
    private JsonOption json = new JsonOption();

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Override
    public void run() {
        BackupSize size;
        try (OutputFile file = new OutputFile(name, false);
                Progress progress = Progress.ofBytes("Backing up", Progress.UNKNOWN)) {
            size = receive(file.stream(), progress);
            file.complete();
        } catch (IOException failure) {
            throw unwritable(failure);
        }
        String sentence = "Backed up " + describe(size) + ".";
        if (OutputFile.isStdout(name)) {
            Stderr.line(sentence);
        } else {
            json.report(size, sentence);
        }
    }

    static String describe(BackupSize size) {
        return Amounts.of(size.entities(), "row") + " in " + Amounts.of(size.tables(), "table");
    }

    private BackupSize receive(OutputStream copy, Progress progress) {
        try (InputStream in = progress.watch(service.admin().download("backup"))) {
            return BackupReader.read(copying(in, copy), new BackupReader.Visitor() {});
        } catch (ServiceException damaged) {
            throw new CommandException(service.connection() + " sent no whole backup. "
                    + damaged.failure().message());
        } catch (IOException lost) {
            throw CommandException.cannot("receive the whole backup from " + service.connection(), lost);
        }
    }

    /** The reader buffers, and so reads only in blocks. */
    private InputStream copying(InputStream in, OutputStream copy) {
        return new FilterInputStream(in) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = super.read(bytes, offset, length);
                try {
                    copy.write(bytes, offset, Math.max(count, 0));
                } catch (IOException failure) {
                    throw unwritable(failure);
                }
                return count;
            }
        };
    }

    private CommandException unwritable(IOException failure) {
        return CommandException.cannot("write " + name, failure);
    }
}

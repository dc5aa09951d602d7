package io.tablerock.cli.command;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.OutputFile;
import io.tablerock.interchange.format.Format;
import io.tablerock.interchange.format.WriteOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that reading and writing a file share. */
final class FormatOptions {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "jsonl, json, csv or tsv. Default: by the file's extension, else jsonl.")
    private @Nullable Format format;

    @Option(names = "--delimiter", paramLabel = "CHAR", description = "What separates CSV cells; 'tab' for a tab.")
    private @Nullable String delimiter;

    @Option(
            names = "--raw",
            description = "Put no apostrophe before CSV cells that a spreadsheet would run, and take none away.")
    private boolean raw;

    Format formatOf(String fileName, Format otherwise) {
        return format != null ? format : requireNonNullElse(Format.ofFile(fileName), otherwise);
    }

    boolean raw() {
        return raw;
    }

    @Nullable
    Character delimiter() {
        if (delimiter == null) {
            return null;
        }
        String character = delimiter.replaceFirst("^(tab|\\\\t)$", "\t");
        if (!character.matches("[\\p{Punct}\\t&&[^\"'=+@.-]]")) {
            throw new CommandException("--delimiter takes 'tab' or one punctuation mark, such as ';'");
        }
        return character.charAt(0);
    }

    WriteOptions forWriting(boolean gzip, OutputFile output) {
        return new WriteOptions(gzip, raw, delimiter(), output.scratchFolder());
    }
}

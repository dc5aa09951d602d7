package io.tablerock.interchange.format;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The formats of files of entities. */
public enum Format {
    JSONL(".jsonl", ".ndjson"),
    JSON(".json"),
    CSV(".typed.csv", ".csv"),
    TSV(".tsv");

    private static final String GZIP_EXTENSION = ".gz";
    private static final int BUFFER_BYTES = 64 * 1024;

    @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
    private final List<String> extensions;

    Format(String... extensions) {
        this.extensions = List.of(extensions);
    }

    /** The format that a file's name implies, compressed or not, or null if it implies none. */
    public static @Nullable Format ofFile(String name) {
        return Stream.of(values())
                .filter(format -> format.extensionOf(name) != null)
                .findFirst()
                .orElse(null);
    }

    public static boolean isGzipName(String name) {
        return endsWith(name, GZIP_EXTENSION);
    }

    /** {@code people} for {@code people.typed.csv.gz}. */
    public String stemOf(String name) {
        String plain = withoutGzip(name);
        return plain.substring(
                0, plain.length() - requireNonNullElse(extensionOf(name), "").length());
    }

    /** Reads {@code in}, which may be compressed with gzip. Either JSON format reads the other too. */
    public RowReader read(InputStream in, ReadOptions options) throws IOException {
        InputStream plain = unzipped(in);
        return switch (this) {
            case JSONL, JSON -> new JsonRowReader(plain, options);
            case CSV, TSV -> new CsvRowReader(plain, options);
        };
    }

    public RowWriter write(OutputStream out, WriteOptions options) throws IOException {
        return options.gzip() ? new GzipWriter(out, zipped -> plainWriter(zipped, options)) : plainWriter(out, options);
    }

    static InputStream unzipped(InputStream in) throws IOException {
        PushbackInputStream peeked = new PushbackInputStream(in, 2) {
            /** Java's gzip reader drops the later members of a file unless it is told that more is coming. */
            @Override
            public int available() {
                return 1;
            }
        };
        byte[] start = peeked.readNBytes(2);
        peeked.unread(start);
        return Arrays.equals(start, new byte[] {0x1f, (byte) 0x8b})
                ? new GZIPInputStream(peeked, BUFFER_BYTES)
                : peeked;
    }

    private RowWriter plainWriter(OutputStream out, WriteOptions options) {
        return switch (this) {
            case JSONL -> new JsonLinesWriter(out);
            case JSON -> new JsonArrayWriter(out);
            case CSV -> new CsvWriter(out, requireNonNullElse(options.delimiter(), ','), options);
            case TSV -> new CsvWriter(out, requireNonNullElse(options.delimiter(), '\t'), options);
        };
    }

    private @Nullable String extensionOf(String name) {
        return extensions.stream()
                .filter(each -> endsWith(withoutGzip(name), each))
                .findFirst()
                .orElse(null);
    }

    private static String withoutGzip(String name) {
        return isGzipName(name) ? name.substring(0, name.length() - GZIP_EXTENSION.length()) : name;
    }

    private static boolean endsWith(String name, String extension) {
        return name.toLowerCase(Locale.ROOT).endsWith(extension);
    }
}

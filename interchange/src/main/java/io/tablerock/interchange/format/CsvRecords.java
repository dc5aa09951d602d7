package io.tablerock.interchange.format;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * The header and the records of a CSV file. The header is the first line that names the key columns, which also shows
 * the delimiter and passes over any title. Empty records and repeats of the header are passed over too.
 */
final class CsvRecords implements Closeable {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int TITLE_LINES_MAX = 100;

    private final TextInput text;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private List<String> header = List.of();
    private char delimiter = ',';
    private long headerLine;
    private long line;

    CsvRecords(InputStream in, ReadOptions options) throws IOException {
        text = new TextInput(in, options.encoding());
        BufferedReader lines = new BufferedReader(text);
        CSVFormat format = findHeader(lines, options);
        line = headerLine;
        parser = format.parse(lines);
        records = parser.iterator();
    }

    /** Empty if the file is. */
    List<String> header() {
        return header;
    }

    char delimiter() {
        return delimiter;
    }

    /** Where the last record, or else the header, starts. */
    long line() {
        return line;
    }

    /** Null after the last. */
    @Nullable
    List<String> next() throws IOException {
        try {
            while (true) {
                text.startRow();
                line = headerLine + parser.getCurrentLineNumber() + 1;
                if (!records.hasNext()) {
                    return null;
                }
                List<String> cells = Arrays.asList(records.next().values());
                if (!isBlank(cells) && !cells.equals(header)) {
                    return cells;
                }
            }
        } catch (BadInputException unreadable) {
            throw unreadable.atLine(line);
        } catch (UncheckedIOException failure) {
            if (failure.getCause() instanceof CSVException) {
                throw new BadInputException("a quoted cell must end with a quote, and have any quote inside it doubled")
                        .atLine(line);
            }
            throw requireNonNull(failure.getCause());
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }

    private CSVFormat findHeader(BufferedReader lines, ReadOptions options) throws IOException {
        List<String> keyColumns = options.mapping().keyColumns();
        String firstText = null;
        for (String each = nextLine(lines); each != null && headerLine <= TITLE_LINES_MAX; each = nextLine(lines)) {
            for (char candidate : options.delimiter() == null ? DELIMITERS : List.of(options.delimiter())) {
                // Spaces beside the header's delimiters show that those in the records are layout too.
                boolean padded = each.contains(candidate + " ") || each.contains(" " + candidate);
                CSVFormat format = CSVFormat.RFC4180
                        .builder()
                        .setDelimiter(candidate)
                        .setIgnoreSurroundingSpaces(padded)
                        .get();
                List<String> names = namesIn(each, format);
                if (keyColumns.stream().allMatch(key -> Mapping.find(key, names) != null)) {
                    header = names;
                    delimiter = candidate;
                    return format;
                }
            }
            firstText = firstText == null && !each.isBlank() ? each : firstText;
        }
        if (firstText != null) {
            throw new BadInputException("no header line names " + String.join(" and ", keyColumns)
                    + "; the file starts " + BadInputException.quote(firstText)
                    + ". --partition-key and --row-key take the keys from other columns");
        }
        return CSVFormat.RFC4180;
    }

    private @Nullable String nextLine(BufferedReader lines) throws IOException {
        text.startRow();
        headerLine++;
        try {
            return lines.readLine();
        } catch (BadInputException unreadable) {
            throw unreadable.atLine(headerLine);
        }
    }

    private static List<String> namesIn(String line, CSVFormat format) throws IOException {
        try (CSVParser cells = CSVParser.parse(line, format)) {
            return cells.stream().flatMap(CSVRecord::stream).map(String::strip).toList();
        } catch (UncheckedIOException titleWithQuotes) {
            return List.of();
        }
    }

    private static boolean isBlank(List<String> cells) {
        for (String cell : cells) {
            if (!cell.isBlank()) {
                return false;
            }
        }
        return true;
    }
}

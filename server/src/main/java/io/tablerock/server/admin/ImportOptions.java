package io.tablerock.server.admin;

import io.tablerock.interchange.format.BadInputException;
import io.tablerock.interchange.format.DateOrder;
import io.tablerock.interchange.format.DecimalMark;
import io.tablerock.interchange.format.Format;
import io.tablerock.interchange.format.Mapping;
import io.tablerock.interchange.format.Notation;
import io.tablerock.interchange.format.ReadOptions;
import io.tablerock.interchange.format.TypeNames;
import io.tablerock.protocol.model.PropertyNames;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The query of an import. Its parameters have the names of the command line's options, which messages refer to. */
record ImportOptions(Map<String, String> query) {
    Format format() {
        Format format = Format.ofFile(query.getOrDefault("file", ""));
        if (format == null) {
            throw new BadInputException(
                    "the file's name must end in .csv, .tsv, .json, .jsonl or .ndjson, perhaps with .gz after it");
        }
        return format;
    }

    ReadOptions reading() {
        if (query.containsKey("partition") && query.containsKey("partition-key")) {
            throw new BadInputException("--partition and --partition-key exclude each other");
        }
        Mapping mapping = new Mapping(
                query.getOrDefault("partition-key", PropertyNames.PARTITION_KEY),
                query.getOrDefault("row-key", PropertyNames.ROW_KEY),
                query.get("partition"),
                byColumn("rename.", name -> name),
                byColumn("type.", TypeNames::parse));
        Notation notation = new Notation(
                optionalChoice(DecimalMark.class, "decimal"), optionalChoice(DateOrder.class, "date-order"));
        return new ReadOptions(mapping, encoding(), null, false, false, notation);
    }

    static <E extends Enum<E>> E choice(Class<E> type, String option, String text) {
        List<E> choices = List.of(type.getEnumConstants());
        return choices.stream()
                .filter(choice -> choice.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "--" + option + " takes one of " + choices.toString().toLowerCase(Locale.ROOT)));
    }

    private <E extends Enum<E>> @Nullable E optionalChoice(Class<E> type, String option) {
        String text = query.get(option);
        return text == null ? null : choice(type, option, text);
    }

    private <T> Map<String, T> byColumn(String prefix, Function<String, T> parse) {
        return query.entrySet().stream()
                .filter(parameter -> parameter.getKey().startsWith(prefix))
                .collect(Collectors.toMap(
                        parameter -> parameter.getKey().substring(prefix.length()),
                        parameter -> parse.apply(parameter.getValue())));
    }

    private Charset encoding() {
        try {
            return Charset.forName(query.getOrDefault("encoding", "UTF-8"));
        } catch (IllegalArgumentException unknown) {
            throw new BadInputException("--encoding takes a name such as UTF-8, UTF-16 or windows-1252");
        }
    }
}

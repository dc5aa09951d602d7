package io.tablerock.interchange.format;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.PropertyNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One column of values in a CSV file, and the column of their types if it has one. */
final class CsvColumn {
    static final String TYPE_SUFFIX = "@type";
    /** What a spreadsheet holds. Beyond it, the empty cells would dwarf the data. */
    static final int COUNT_MAX = 16_384;

    private static final int NONE = -1;

    private final String name;
    private final int index;
    private final int typeIndex;
    private final boolean isKey;
    private final ReadOptions options;
    /** Gathers the evidence, if the type is up to the cells that state none. */
    private final @Nullable ColumnType inference;
    /** The type and notation of a cell that states no type. */
    private Field unstated;

    private CsvColumn(String name, int index, int typeIndex, boolean isKey, char delimiter, ReadOptions options) {
        this.name = name;
        this.index = index;
        this.typeIndex = typeIndex;
        this.isKey = isKey;
        this.options = options;
        Mapping mapping = options.mapping();
        String property = mapping.renames().getOrDefault(name, name);
        boolean settled = isKey
                || mapping.types().containsKey(name)
                || property.isEmpty()
                || property.equals(PropertyNames.TIMESTAMP);
        inference = settled ? null : new ColumnType(options.notation(), delimiter != ';');
        unstated = new Field(mapping.types().getOrDefault(name, EdmType.STRING), "", options.notation());
    }

    static List<CsvColumn> allOf(List<String> header, char delimiter, ReadOptions options) {
        if (header.size() > COUNT_MAX) {
            throw new BadInputException("there are more than " + COUNT_MAX + " columns");
        }
        Map<String, Integer> values = new LinkedHashMap<>();
        Map<String, Integer> types = new LinkedHashMap<>();
        for (int i = 0; i < header.size(); i++) {
            String title = options.raw() ? header.get(i) : CellText.unguard(header.get(i));
            String name = title.replaceFirst("(?i) ?@(odata\\.)?type$", "");
            if (!title.isEmpty() && (name.equals(title) ? values : types).put(name, i) != null) {
                throw new BadInputException("two columns are called " + BadInputException.quote(title));
            }
        }
        Mapping mapping = options.mapping();
        Stream.of(types.keySet(), mapping.types().keySet(), mapping.renames().keySet())
                .flatMap(Set::stream)
                .filter(name -> !values.containsKey(name) && !values.isEmpty())
                .findFirst()
                .ifPresent(name -> {
                    throw new BadInputException("a type or a new name is given for " + BadInputException.quote(name)
                            + ", but there is no such column");
                });
        List<@Nullable String> keys = mapping.keyColumns().stream()
                .map(key -> Mapping.find(key, values.keySet()))
                .toList();
        List<CsvColumn> columns = new ArrayList<>();
        values.forEach((name, index) -> columns.add(
                new CsvColumn(name, index, types.getOrDefault(name, NONE), keys.contains(name), delimiter, options)));
        return columns;
    }

    String name() {
        return name;
    }

    /** Whether this record's cell can be read only once the whole column has been seen. */
    boolean needsInference(List<String> cells) {
        return inference != null
                && cell(cells, typeIndex).isEmpty()
                && !cell(cells, index).isEmpty();
    }

    /** The first pass. */
    void see(List<String> cells, long line) {
        if (inference != null && needsInference(cells)) {
            inference.see(text(cells), name, line);
        }
    }

    /** Ends the first pass, and says what was inferred for a column that has no types, or else returns null. */
    @Nullable
    String decide(List<String> firstRecord) {
        if (inference == null) {
            return null;
        }
        // One release of Storage Explorer wrote types in the first row only.
        String firstType = cell(firstRecord, typeIndex);
        unstated = firstType.isEmpty() || firstType.equals(CellText.JSON_STRING_TYPE)
                ? inference.decide()
                : new Field(TypeNames.parse(firstType), "", options.notation());
        return typeIndex == NONE ? name + "=" + TypeNames.of(unstated.type()) + inference.remark() : null;
    }

    /** Null if the record lacks this property. */
    @Nullable
    Field read(List<String> cells) {
        String text = text(cells);
        String typeName = cell(cells, typeIndex);
        if (typeName.equals(CellText.JSON_STRING_TYPE)) {
            return new Field(EdmType.STRING, CellText.fromJsonString(text));
        }
        EdmType type = typeName.isEmpty() ? unstated.type() : TypeNames.parse(typeName);
        boolean present;
        if (isKey) {
            present = index < cells.size();
        } else if (type == EdmType.STRING || type == EdmType.BINARY) {
            present = !text.isEmpty() || !typeName.isEmpty();
        } else {
            present = !text.isBlank();
        }
        return present ? new Field(type, text, typeName.isEmpty() ? unstated.notation() : options.notation()) : null;
    }

    private String text(List<String> cells) {
        return options.raw() ? cell(cells, index) : CellText.unguard(cell(cells, index));
    }

    private static String cell(List<String> cells, int at) {
        return at == NONE || at >= cells.size() ? "" : cells.get(at);
    }
}

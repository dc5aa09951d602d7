package io.tablerock.engine.query;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Row;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.filter.Operator;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.PropertyCursor;
import io.tablerock.protocol.model.PropertyFinder;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Tests a filter on the stored bytes of entities, in place. Not thread-safe. */
final class RowMatcher implements Predicate<Row> {
    private final Map<String, PropertyLookup> lookups = new HashMap<>();
    private final Predicate<Row> filter;
    private final PropertyFinder finder = new PropertyFinder();
    private long rowNumber;

    RowMatcher(Filter filter) {
        this.filter = FilterCompiler.compile(filter, this::compile);
    }

    @Override
    public boolean test(Row row) {
        rowNumber++;
        finder.reset(row.valueArray(), row.valueLength());
        return filter.test(row);
    }

    private Predicate<Row> compile(Filter.Comparison comparison) {
        Operator operator = comparison.operator();
        Value literal = comparison.literal();
        return switch (comparison.property()) {
            case PropertyNames.PARTITION_KEY ->
                row -> operator.holds(compare(
                        row.keyArray(),
                        StoreKeys.PARTITION_KEY_START,
                        StoreKeys.partitionKeyEnd(row.keyArray()),
                        literal));
            case PropertyNames.ROW_KEY ->
                row -> operator.holds(compare(
                        row.keyArray(), StoreKeys.partitionKeyEnd(row.keyArray()) + 1, row.keyLength(), literal));
            case PropertyNames.TIMESTAMP -> row -> operator.holds(Long.compare(row.version(), literal.number()));
            default -> {
                PropertyLookup lookup = lookups.computeIfAbsent(comparison.property(), PropertyLookup::new);
                yield row -> lookup.isFound() && holds(lookup.cursor, comparison);
            }
        };
    }

    private static boolean holds(PropertyCursor stored, Filter.Comparison comparison) {
        EdmType type = stored.type();
        Operator operator = comparison.operator();
        Value literal = comparison.literalAs(type);
        if (literal == null) {
            return operator.holds(Filter.Comparison.MISMATCH_ORDER);
        }
        if (type == EdmType.DOUBLE) {
            double value = Double.longBitsToDouble(stored.number());
            return Double.isNaN(value)
                    ? operator == Operator.NE
                    : operator.holds(Double.compare(value, Double.longBitsToDouble(literal.number())));
        }
        return operator.holds(
                type.isBytes()
                        ? compare(stored.array(), stored.valueStart(), stored.valueEnd(), literal)
                        : Long.compare(stored.number(), literal.number()));
    }

    private static int compare(byte[] array, int from, int to, Value literal) {
        return Arrays.compareUnsigned(array, from, to, literal.bytes(), 0, literal.bytes().length);
    }

    /** Finds one property at most once a row, however many comparisons name it. */
    private final class PropertyLookup {
        private final PropertyFinder.Wanted wanted;
        private final PropertyCursor cursor = new PropertyCursor();
        private long searchedRowNumber;
        private boolean found;

        PropertyLookup(String name) {
            this.wanted = new PropertyFinder.Wanted(name);
        }

        boolean isFound() {
            if (searchedRowNumber != rowNumber) {
                searchedRowNumber = rowNumber;
                found = finder.find(wanted, cursor);
            }
            return found;
        }
    }
}

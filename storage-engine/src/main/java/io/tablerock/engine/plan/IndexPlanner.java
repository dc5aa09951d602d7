package io.tablerock.engine.plan;

import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.codec.IndexedValue;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the ways in which indexes can lead to every row that a filter matches. Each way is a set of values for one or
 * more indexes; an {@code and} offers the ways of all its operands, and an {@code or} needs one for each.
 */
public final class IndexPlanner implements FilterFold<List<Map<IndexRecord, Steps<Boolean>>>> {
    /** Each is tried against the data, which costs a seek or more. */
    private static final int WAYS_MAX = 4;

    private final TableRecord table;

    private IndexPlanner(TableRecord table) {
        this.table = table;
    }

    /** Those that look only for single values come first. */
    public static List<List<IndexSpan>> ways(TableRecord table, Filter filter) {
        return table.indexes().isEmpty()
                ? List.of()
                : new IndexPlanner(table)
                        .of(filter).stream().map(IndexPlanner::spans).toList();
    }

    @Override
    public List<Map<IndexRecord, Steps<Boolean>>> comparison(Filter.Comparison comparison, boolean wanted) {
        // A row without the property has no entry, and fails every comparison. But every row has a Timestamp.
        boolean isTimestamp = comparison.property().equals(PropertyNames.TIMESTAMP);
        return table
                .index(comparison.property())
                .filter(index -> index.ready() && (wanted || isTimestamp))
                .map(index -> Map.of(
                        index,
                        values(
                                comparison,
                                wanted,
                                isTimestamp ? List.of(EdmType.DATE_TIME) : List.of(EdmType.values()))))
                .stream()
                .toList();
    }

    @Override
    public List<Map<IndexRecord, Steps<Boolean>>> constant(boolean value) {
        return value ? List.of() : List.of(Map.of());
    }

    @Override
    public List<Map<IndexRecord, Steps<Boolean>>> allOf(List<List<Map<IndexRecord, Steps<Boolean>>>> operands) {
        Map<Boolean, List<Map<IndexRecord, Steps<Boolean>>>> byOneIndex =
                operands.stream().flatMap(List::stream).collect(Collectors.partitioningBy(way -> way.size() == 1));
        Stream<Map<IndexRecord, Steps<Boolean>>> narrowed =
                perIndex(byOneIndex.getOrDefault(true, List.of()), Boolean::logicalAnd).entrySet().stream()
                        .map(values -> Map.of(values.getKey(), values.getValue()));
        Map<Boolean, List<Map<IndexRecord, Steps<Boolean>>>> bySingleValues = Stream.concat(
                        narrowed, byOneIndex.getOrDefault(false, List.of()).stream())
                .collect(Collectors.partitioningBy(way -> spans(way).stream().allMatch(IndexSpan::isOneValue)));
        return Stream.of(true, false)
                .flatMap(single -> bySingleValues.getOrDefault(single, List.of()).stream())
                .limit(WAYS_MAX)
                .toList();
    }

    @Override
    public List<Map<IndexRecord, Steps<Boolean>>> anyOf(List<List<Map<IndexRecord, Steps<Boolean>>>> operands) {
        return operands.stream().anyMatch(List::isEmpty)
                ? List.of()
                : List.of(perIndex(operands.stream().map(ways -> ways.get(0)).toList(), Boolean::logicalOr));
    }

    private static Map<IndexRecord, Steps<Boolean>> perIndex(
            List<Map<IndexRecord, Steps<Boolean>>> ways, BinaryOperator<Boolean> how) {
        return ways.stream()
                .flatMap(way -> way.entrySet().stream())
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey,
                        LinkedHashMap::new,
                        Collectors.mapping(
                                Map.Entry::getValue,
                                Collectors.collectingAndThen(Collectors.toList(), sets -> Steps.combine(sets, how)))));
    }

    private static Steps<Boolean> values(Filter.Comparison comparison, boolean wanted, List<EdmType> storedTypes) {
        return Steps.combine(
                storedTypes.stream()
                        .map(type -> valuesOf(type, comparison, wanted))
                        .toList(),
                Boolean::logicalOr);
    }

    /** The stored values of one type for which a comparison may come out as {@code wanted}. */
    private static Steps<Boolean> valuesOf(EdmType type, Filter.Comparison comparison, boolean wanted) {
        IntPredicate takes = order -> comparison.operator().holds(order) == wanted;
        Steps<Boolean> ofType = Steps.around(IndexedValue.startOf(type), IndexedValue.endOf(type), false, true, false);
        Value literal = comparison.literalAs(type);
        if (literal == null) {
            return takes.test(Filter.Comparison.MISMATCH_ORDER) ? ofType : Steps.NONE;
        }
        byte[] indexed = IndexedValue.of(literal);
        boolean takesAlike = takes.test(0) || !IndexedValue.isExact(literal);
        return Steps.around(indexed, Steps.successor(indexed), takes.test(-1), takesAlike, takes.test(1))
                .with(ofType, Boolean::logicalAnd);
    }

    private static List<IndexSpan> spans(Map<IndexRecord, Steps<Boolean>> way) {
        List<IndexSpan> spans = new ArrayList<>();
        way.forEach((index, values) -> IntStream.range(0, values.size())
                .filter(values::value)
                .forEach(step ->
                        spans.add(new IndexSpan(index, values.start(step), values.end(step), values.isSingle(step)))));
        return spans;
    }
}

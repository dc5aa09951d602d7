package io.tablerock.interchange.format;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.protocol.model.Value;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out the one type that suits every cell of a CSV column. A type for each cell would make {@code 10} an Int32
 * beside a Double {@code 10.5}, and a filter finds only values of its own type.
 */
final class ColumnType {
    /** Beyond this a Double skips whole numbers. */
    private static final int EXACT_DIGITS_MAX = 15;

    private static final List<EdmType> BY_WIDTH = List.of(EdmType.INT32, EdmType.INT64, EdmType.DOUBLE, EdmType.STRING);

    /** Each reading that has suited every cell so far. */
    private final Set<EdmType> plainTypes = EnumSet.of(EdmType.BOOLEAN, EdmType.GUID);

    private final Map<DecimalMark, EdmType> numberTypes = new EnumMap<>(DecimalMark.class);
    private final Set<DateOrder> dateOrders = EnumSet.noneOf(DateOrder.class);

    private final boolean pointIsUsual;
    private boolean hasCells;
    private boolean hasNumber;
    /** The first cell that no reading suited. */
    private String spoiler = "";

    private boolean hasLongInteger;
    /** Points alone do not show a decimal comma: they may be those of an IP address. */
    private boolean commaIsLikely;

    /** The complaint about the first cell on which two readings differ, should both last. */
    private @Nullable BadInputException ambiguity;

    /** {@code pointIsUsual} is false for a file whose delimiter suggests a country that writes decimal commas. */
    ColumnType(Notation stated, boolean pointIsUsual) {
        this.pointIsUsual = pointIsUsual;
        commaIsLikely = stated.decimalMark() == DecimalMark.COMMA;
        for (DecimalMark mark :
                stated.decimalMark() == null ? List.of(DecimalMark.values()) : List.of(stated.decimalMark())) {
            numberTypes.put(mark, EdmType.INT32);
        }
        dateOrders.addAll(stated.dateOrder() == null ? List.of(DateOrder.values()) : List.of(stated.dateOrder()));
    }

    void see(String cell, String column, long line) {
        String text = cell.strip();
        if (text.isEmpty()) {
            return;
        }
        hasCells = true;
        if (!plainTypes.isEmpty()) {
            plainTypes.removeIf(type -> Value.parse(type, text) == null);
        }
        BadInputException asNumber = numberTypes.isEmpty() ? null : seeNumber(text);
        BadInputException asDate = dateOrders.isEmpty() ? null : seeDate(text);
        BadInputException doubt = asNumber != null ? asNumber : asDate;
        if (doubt != null) {
            ambiguity = doubt.at(column).atLine(line);
        }
        if (spoiler.isEmpty() && plainTypes.isEmpty() && numberTypes.isEmpty() && dateOrders.isEmpty()) {
            spoiler = "line " + line + " has " + BadInputException.quote(text);
        }
        hasNumber = hasNumber || Value.parse(EdmType.DOUBLE, text) != null;
    }

    /** Why a column that has numbers is text, in brackets after a space; or else nothing. */
    String remark() {
        return hasNumber && !spoiler.isEmpty() ? " (" + spoiler + ")" : "";
    }

    /** The column's type and notation, as a field without text. */
    Field decide() {
        if (ambiguity != null && (numberTypes.size() > 1 || dateOrders.size() > 1)) {
            throw ambiguity;
        }
        DecimalMark mark = numberTypes.keySet().stream().findFirst().orElse(null);
        DateOrder order = dateOrders.stream().findFirst().orElse(null);
        EdmType type = mark != null
                ? numberTypes.getOrDefault(mark, EdmType.STRING)
                : order != null
                        ? EdmType.DATE_TIME
                        : plainTypes.stream().findFirst().orElse(EdmType.STRING);
        boolean doubtful = (type == EdmType.DOUBLE && hasLongInteger) || (mark == DecimalMark.COMMA && !commaIsLikely);
        return new Field(!hasCells || doubtful ? EdmType.STRING : type, "", new Notation(mark, order));
    }

    private @Nullable BadInputException seeNumber(String text) {
        numberTypes.replaceAll((mark, widest) -> {
            EdmType type = mark.typeOf(text);
            hasLongInteger |= type == EdmType.INT64 && text.length() > EXACT_DIGITS_MAX;
            return BY_WIDTH.indexOf(type) > BY_WIDTH.indexOf(widest) ? type : widest;
        });
        numberTypes.values().removeIf(type -> type == EdmType.STRING);
        commaIsLikely |= text.indexOf(',') >= 0;
        boolean marked = text.indexOf(',') >= 0 || (text.indexOf('.') >= 0 && !pointIsUsual);
        return ambiguity == null && marked && numberTypes.size() > 1 ? Notation.ambiguousNumber(text) : null;
    }

    private @Nullable BadInputException seeDate(String text) {
        Set<Value> readings = new HashSet<>();
        dateOrders.removeIf(order -> {
            Value date = order.read(text);
            boolean suits = date != null && Ticks.isStorable(date.number());
            if (suits) {
                readings.add(date);
            }
            return !suits;
        });
        return ambiguity == null && readings.size() > 1 && !DateOrder.suggestsDayFirst(text)
                ? Notation.ambiguousDate(text)
                : null;
    }
}

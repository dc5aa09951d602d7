package io.tablerock.interchange.format;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Value;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a file writes the numbers and dates that people write in more than one way. What is null is not known: a value
 * that depends on it is refused, and any other is read.
 */
public record Notation(
        @Nullable DecimalMark decimalMark, @Nullable DateOrder dateOrder) {
    public static final Notation UNSTATED = new Notation(null, null);

    /** Throws {@link BadInputException} unless {@code text} is one value of {@code type}. */
    Value read(EdmType type, String text) {
        boolean number = type == EdmType.INT32 || type == EdmType.INT64 || type == EdmType.DOUBLE;
        Value value = number && decimalMark == DecimalMark.COMMA ? null : Value.parse(type, text);
        if (value == null) {
            value = readLoosely(type, text.strip());
        }
        if (value == null) {
            throw new BadInputException(BadInputException.quote(text) + " is not a valid " + TypeNames.of(type));
        }
        return value;
    }

    static BadInputException ambiguousNumber(String text) {
        return new BadInputException(
                BadInputException.quote(text)
                        + " may have a decimal mark or a thousands separator; say which mark is decimal with --decimal point or comma");
    }

    static BadInputException ambiguousDate(String text) {
        return new BadInputException(BadInputException.quote(text)
                + " may have the day or the month first; say which with --date-order dmy or mdy");
    }

    private @Nullable Value readLoosely(EdmType type, String text) {
        return switch (type) {
            case INT32, INT64, DOUBLE -> decimalMark != null ? decimalMark.read(type, text) : readUnmarked(type, text);
            case DATE_TIME -> dateOrder != null ? dateOrder.read(text) : readUnordered(text);
            case BOOLEAN ->
                switch (text.toLowerCase(Locale.ROOT)) {
                    case "true", "t", "yes", "y", "1" -> Value.of(true);
                    case "false", "f", "no", "n", "0" -> Value.of(false);
                    default -> null;
                };
            case GUID ->
                Value.parse(
                        type,
                        text.replaceFirst(
                                "^\\{?(\\w{8})-?(\\w{4})-?(\\w{4})-?(\\w{4})-?(\\w{12})}?$", "$1-$2-$3-$4-$5"));
            case STRING, BINARY -> Value.parse(type, text);
        };
    }

    private static @Nullable Value readUnmarked(EdmType type, String text) {
        Value byPoint = DecimalMark.POINT.read(type, text);
        Value byComma = DecimalMark.COMMA.read(type, text);
        // Where a whole number is wanted, 1.234 is as likely to be a fraction in the wrong place as to be 1234.
        if (byPoint == null && byComma != null && Value.parse(EdmType.DOUBLE, text) != null) {
            throw ambiguousNumber(text);
        }
        return either(byPoint, byComma, () -> ambiguousNumber(text));
    }

    private static @Nullable Value readUnordered(String text) {
        Value dayFirst = DateOrder.DMY.read(text);
        return dayFirst != null && DateOrder.suggestsDayFirst(text)
                ? dayFirst
                : either(dayFirst, DateOrder.MDY.read(text), () -> ambiguousDate(text));
    }

    private static @Nullable Value either(
            @Nullable Value one, @Nullable Value other, Supplier<BadInputException> ambiguity) {
        if (one != null && other != null && !one.equals(other)) {
            throw ambiguity.get();
        }
        return one != null ? one : other;
    }
}

package io.tablerock.interchange.format;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Value;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The two ways to write a number. In each the other mark, a space or an apostrophe may separate the thousands. */
public enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    private static final int LENGTH_MAX = 64;
    /** A Double tells apart no more, so a longer number is some kind of identifier. */
    private static final int SIGNIFICANT_DIGITS_MAX = 17;

    private final Pattern number;

    DecimalMark(char mark, char separator) {
        number = Pattern.compile("(?<sign>[-+\\u2212]?)(?<whole>\\d*|[1-9]\\d{0,2}(?<separator>[" + separator
                + " '\\u00a0\\u202f\\u2019])\\d{3}(?:\\k<separator>\\d{3})*)(?:[" + mark
                + "](?<fraction>\\d+))?(?<exponent>[eE][-+]?\\d+)?");
    }

    /** Null if {@code text} is not a number of this type. */
    @Nullable
    Value read(EdmType type, String text) {
        Matcher parts = match(text);
        if (parts == null) {
            return text.matches("(?i)nan|[-+]?inf(inity)?")
                    ? Value.parse(type, text.equalsIgnoreCase("nan") ? "NaN" : text.startsWith("-") ? "-INF" : "INF")
                    : null;
        }
        String fraction = group(parts, "fraction");
        boolean whole = fraction.chars().allMatch(digit -> digit == '0')
                && !group(parts, "whole").isEmpty();
        return Value.parse(
                type,
                signedWhole(parts) + (whole || fraction.isEmpty() ? "" : "." + fraction) + group(parts, "exponent"));
    }

    /** The narrowest type of what is surely a number, or else String: {@code 007}, {@code +4420} and {@code 12E3} are codes. */
    EdmType typeOf(String text) {
        Matcher parts = match(text);
        if (parts == null || group(parts, "sign").equals("+")) {
            return EdmType.STRING;
        }
        String whole = group(parts, "whole");
        String fraction = group(parts, "fraction");
        String exponent = group(parts, "exponent");
        if (whole.length() > 1 && whole.startsWith("0")) {
            return EdmType.STRING;
        }
        if (fraction.isEmpty() && exponent.isEmpty()) {
            // Spaces also group the digits of telephone and account numbers.
            Value value = whole.contains(" ") ? null : Value.parse(EdmType.INT64, signedWhole(parts));
            return value == null
                    ? EdmType.STRING
                    : value.number() == (int) value.number() ? EdmType.INT32 : EdmType.INT64;
        }
        boolean code = fraction.isEmpty() && Character.isDigit(exponent.charAt(1));
        boolean fits = (text.length() <= SIGNIFICANT_DIGITS_MAX && exponent.isEmpty())
                || (read(EdmType.DOUBLE, text) != null
                        && new BigDecimal(signedWhole(parts) + fraction)
                                        .stripTrailingZeros()
                                        .precision()
                                <= SIGNIFICANT_DIGITS_MAX);
        return fits && !code ? EdmType.DOUBLE : EdmType.STRING;
    }

    private @Nullable Matcher match(String text) {
        Matcher parts = number.matcher(text);
        return text.length() <= LENGTH_MAX
                        && parts.matches()
                        && (parts.end("whole") > parts.start("whole") || parts.start("fraction") >= 0)
                ? parts
                : null;
    }

    private static String signedWhole(Matcher parts) {
        String sign = group(parts, "sign");
        String separator = group(parts, "separator");
        String whole = group(parts, "whole");
        return (sign.isEmpty() || sign.equals("+") ? "" : "-")
                + (separator.isEmpty() ? whole : whole.replace(separator, ""));
    }

    private static String group(Matcher parts, String name) {
        return requireNonNullElse(parts.group(name), "");
    }
}

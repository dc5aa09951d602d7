package io.tablerock.interchange.format;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Value;
import java.math.BigDecimal;
import java.util.Set;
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

    private static final Set<String> NOT_FINITE = Set.of("NaN", "nan", "Infinity", "-Infinity", "inf", "-inf");

    /** A number taken apart. The sign is a hyphen, a plus or nothing, and the whole part has lost its separators. */
    private record Parts(String sign, String whole, String separator, String fraction, String exponent) {}

    private final Pattern number;

    DecimalMark(char mark, char separator) {
        String grouped = "[1-9]\\d{0,2}([" + separator + " '\\u00a0\\u202f\\u2019])\\d{3}(?:\\3\\d{3})*";
        number = Pattern.compile("([-+\\u2212]?)(\\d*+|" + grouped + ")(?:[" + mark + "](\\d++))?([eE][-+]?\\d++)?");
    }

    /** Null if {@code text} is not a number of this type. */
    @Nullable
    Value read(EdmType type, String text) {
        Parts parts = partsOf(text);
        if (parts == null) {
            return text.matches("(?i)nan|[-+]?inf(inity)?")
                    ? Value.parse(type, text.equalsIgnoreCase("nan") ? "NaN" : text.startsWith("-") ? "-INF" : "INF")
                    : null;
        }
        // A whole number may have been written as 41.0.
        boolean whole = !parts.whole.isEmpty() && parts.fraction.chars().allMatch(digit -> digit == '0');
        return Value.parse(type, parts.sign + parts.whole + (whole ? "" : "." + parts.fraction) + parts.exponent);
    }

    /** The narrowest type of what is surely a number, or else String: {@code 007}, {@code +4420} and {@code 12E3} are codes. */
    public EdmType typeOf(String text) {
        Parts parts = partsOf(text);
        if (parts == null) {
            return NOT_FINITE.contains(text) ? EdmType.DOUBLE : EdmType.STRING;
        }
        if (parts.sign.equals("+") || (parts.whole.length() > 1 && parts.whole.startsWith("0"))) {
            return EdmType.STRING;
        }
        if (parts.fraction.isEmpty() && parts.exponent.isEmpty()) {
            // Telephone and account numbers have spaces, brackets and hyphens too.
            boolean plain = !parts.separator.equals(" ") && Character.isDigit(text.charAt(text.length() - 1));
            Value value = !plain ? null : Value.parse(EdmType.INT64, parts.sign + parts.whole);
            return value == null
                    ? EdmType.STRING
                    : value.number() == (int) value.number() ? EdmType.INT32 : EdmType.INT64;
        }
        boolean code = parts.fraction.isEmpty() && Character.isDigit(parts.exponent.charAt(1));
        boolean precise = text.length() <= SIGNIFICANT_DIGITS_MAX
                || new BigDecimal(parts.whole + parts.fraction)
                                .stripTrailingZeros()
                                .precision()
                        <= SIGNIFICANT_DIGITS_MAX;
        boolean finite = parts.exponent.isEmpty() || read(EdmType.DOUBLE, text) != null;
        return precise && finite && !code ? EdmType.DOUBLE : EdmType.STRING;
    }

    /** Accountants write a negative number as {@code (3.25)} or {@code 3.25-}. */
    private static String withLeadingMinus(String text) {
        if (text.length() > 1 && text.startsWith("(") && text.endsWith(")")) {
            return "-" + text.substring(1, text.length() - 1);
        }
        return text.endsWith("-") ? "-" + text.substring(0, text.length() - 1) : text;
    }

    private @Nullable Parts partsOf(String text) {
        Matcher groups = number.matcher(withLeadingMinus(text));
        if (text.length() > LENGTH_MAX || !groups.matches() || (groups.group(2).isEmpty() && groups.group(4) == null)) {
            return null;
        }
        String separator = requireNonNullElse(groups.group(3), "");
        return new Parts(
                groups.group(1).replace('\u2212', '-'),
                separator.isEmpty() ? groups.group(2) : groups.group(2).replace(separator, ""),
                separator,
                requireNonNullElse(groups.group(4), ""),
                requireNonNullElse(groups.group(5), ""));
    }
}

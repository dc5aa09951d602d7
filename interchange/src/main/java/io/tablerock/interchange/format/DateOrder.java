package io.tablerock.interchange.format;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Value;
import java.time.Month;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The two ways to read {@code 01/02/2024}. They agree on dates with the year first or a month's name. */
public enum DateOrder {
    DMY,
    MDY;

    private static final int LENGTH_MAX = 64;
    private static final Pattern DATE = Pattern.compile(
            "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
                    + "(?<first>\\d{1,4}|[a-z]{3,9})[-/. ] ?(?<second>\\d{1,2}|[a-z]{3,9})[-/., ] ?(?<third>\\d{1,4})"
                    + "(?:(?:T|,? )(?<hour>\\d{1,2})(?<minute>:\\d\\d)(?<seconds>:\\d\\d(?:[.,]\\d+)?)?\\h?(?<half>[AP]M)?"
                    + " ?(?:Z|UTC|GMT|(?<zoneHour>[-+]\\d\\d):?(?<zoneMinute>\\d\\d)?)?)?",
            Pattern.CASE_INSENSITIVE);

    /** Null if {@code text} is not a date with a year of four digits. A time with no zone is UTC. */
    @Nullable
    Value read(String text) {
        Value iso = Value.parse(EdmType.DATE_TIME, text);
        Matcher parts = iso != null || text.length() > LENGTH_MAX ? null : DATE.matcher(text);
        return parts == null || !parts.matches() ? iso : Value.parse(EdmType.DATE_TIME, dateOf(parts) + timeOf(parts));
    }

    /** Those who write {@code 01.02.2024} nearly all put the day first. */
    static boolean suggestsDayFirst(String text) {
        return text.matches("\\D*\\d\\d?\\..*");
    }

    private String dateOf(Matcher parts) {
        String first = parts.group("first");
        String second = parts.group("second");
        String third = parts.group("third");
        if (first.length() == 4 && !isName(first)) {
            return first + "-" + month(second) + "-" + twoDigits(third);
        }
        boolean dayFirst = !isName(first) && (isName(second) || this == DMY);
        return third + "-" + month(dayFirst ? second : first) + "-" + twoDigits(dayFirst ? first : second);
    }

    private static String timeOf(Matcher parts) {
        if (parts.group("hour") == null) {
            return "";
        }
        int hour = Integer.parseInt(parts.group("hour"));
        String half = parts.group("half");
        if (half != null && hour <= 12) {
            hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
        }
        String zoneHour = parts.group("zoneHour");
        return "T" + twoDigits(Integer.toString(hour)) + parts.group("minute")
                + requireNonNullElse(parts.group("seconds"), "").replace(',', '.')
                + (zoneHour == null ? "" : zoneHour + ":" + requireNonNullElse(parts.group("zoneMinute"), "00"));
    }

    private static String month(String text) {
        for (Month month : Month.values()) {
            if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
                return twoDigits(Integer.toString(month.getValue()));
            }
        }
        return twoDigits(text);
    }

    private static boolean isName(String part) {
        return !Character.isDigit(part.charAt(0));
    }

    private static String twoDigits(String number) {
        return number.length() == 1 ? "0" + number : number;
    }
}

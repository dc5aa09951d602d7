package io.tablerock.protocol.http;

import io.tablerock.protocol.model.Ticks;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** The RFC 1123 dates of HTTP headers. Every request brings one and takes one away, so the last of each is kept. */
public final class HttpDate {
    private static final List<String> DAYS = List.of("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun");
    private static final List<String> MONTHS =
            List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");

    private record Spelling(long second, String text) {}

    private static volatile Spelling lastFormatted = new Spelling(-1, "");
    private static volatile Spelling lastParsed = new Spelling(-1, "");

    private HttpDate() {}

    /** Spelled out here because {@code RFC_1123_DATE_TIME} writes days below 10 with one digit, which HTTP forbids. */
    public static String format(long ticks) {
        Spelling last = lastFormatted;
        if (last.second != ticks / Ticks.PER_SECOND) {
            String iso = Ticks.formatInFull(ticks);
            LocalDate date = LocalDate.ofInstant(Ticks.toInstant(ticks), ZoneOffset.UTC);
            String day = DAYS.get(date.getDayOfWeek().getValue() - 1) + ", " + iso.substring(8, 10);
            String month = MONTHS.get(date.getMonthValue() - 1) + " " + iso.substring(0, 4);
            last = new Spelling(ticks / Ticks.PER_SECOND, day + " " + month + " " + iso.substring(11, 19) + " GMT");
            lastFormatted = last;
        }
        return last.text;
    }

    /** The time in ticks, or {@link Ticks#INVALID}. */
    public static long parse(String text) {
        Spelling last = lastParsed;
        if (last.second < 0 || !last.text.equals(text)) {
            try {
                OffsetDateTime time = OffsetDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME);
                // The formatter takes years of any length, whose ticks would wrap around.
                if (time.getYear() < 0 || time.getYear() > 9999) {
                    return Ticks.INVALID;
                }
                last = new Spelling(Ticks.of(time.toInstant()) / Ticks.PER_SECOND, text);
                lastParsed = last;
            } catch (DateTimeException malformed) {
                return Ticks.INVALID;
            }
        }
        return last.second * Ticks.PER_SECOND;
    }
}

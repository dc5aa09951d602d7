package io.tablerock.protocol.model;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** Times as Azure keeps them: a count of 100 ns ticks since 1601-01-01T00:00:00Z. */
public final class Ticks {
    public static final long PER_SECOND = 10_000_000;
    /** What {@link #parse} returns for text that is not a time. */
    public static final long INVALID = Long.MIN_VALUE;

    private static final long PER_DAY = 86_400 * PER_SECOND;
    private static final long FIRST_EPOCH_DAY = LocalDate.of(1601, 1, 1).toEpochDay();
    private static final long STORABLE_END = startOf(LocalDate.of(10_000, 1, 1));
    private static final int FRACTION_DIGITS = 7;
    private static final int PARSED_FRACTION_DIGITS_MAX = 9;

    private Ticks() {}

    public static long of(Instant instant) {
        return instant.getEpochSecond() * PER_SECOND + instant.getNano() / 100 - FIRST_EPOCH_DAY * PER_DAY;
    }

    public static Instant toInstant(long ticks) {
        return Instant.ofEpochSecond(
                Math.floorDiv(ticks, PER_SECOND) + FIRST_EPOCH_DAY * 86_400, Math.floorMod(ticks, PER_SECOND) * 100);
    }

    /** Whether a property can hold this time: Azure takes the years 1601 to 9999. */
    public static boolean isStorable(long ticks) {
        return ticks >= 0 && ticks < STORABLE_END;
    }

    /** Reads {@code yyyy-MM-dd[THH:mm[:ss[.f]][Z|±HH:mm]]}, as UTC if it names no zone; else {@link #INVALID}. */
    public static long parse(String text) {
        try {
            return new Reader(text).time();
        } catch (DateTimeException malformed) {
            return INVALID;
        }
    }

    /** The form of property values: {@code 2024-05-06T07:08:09.12Z}, with no trailing zeros in the fraction. */
    public static String format(long ticks) {
        ByteWriter out = new ByteWriter(32);
        write(out, ticks);
        return out.toString();
    }

    /** The form of error messages and access policies, which always has seven decimals. */
    public static String formatInFull(long ticks) {
        ByteWriter out = new ByteWriter(32);
        writeWithoutZone(out, ticks);
        return out.put('Z').toString();
    }

    /** Appends what {@link #format} returns. */
    public static void write(ByteWriter out, long ticks) {
        writeWithoutZone(out, ticks);
        byte[] text = out.array();
        int end = out.length();
        while (text[end - 1] == '0') {
            end--;
        }
        out.truncate(text[end - 1] == '.' ? end - 1 : end);
        out.put('Z');
    }

    private static void writeWithoutZone(ByteWriter out, long ticks) {
        LocalDate date = LocalDate.ofEpochDay(FIRST_EPOCH_DAY + Math.floorDiv(ticks, PER_DAY));
        int second = (int) (Math.floorMod(ticks, PER_DAY) / PER_SECOND);
        int fraction = (int) Math.floorMod(ticks, PER_SECOND);
        int at = out.reserve("yyyy-MM-ddTHH:mm:ss.fffffff".length());
        byte[] text = out.array();
        twoDigits(text, at, date.getYear() / 100);
        twoDigits(text, at + 2, date.getYear() % 100);
        field(text, at + 4, '-', date.getMonthValue());
        field(text, at + 7, '-', date.getDayOfMonth());
        field(text, at + 10, 'T', second / 3600);
        field(text, at + 13, ':', second / 60 % 60);
        field(text, at + 16, ':', second % 60);
        field(text, at + 19, '.', fraction / 100_000);
        twoDigits(text, at + 22, fraction / 1000 % 100);
        twoDigits(text, at + 24, fraction / 10 % 100);
        text[at + 26] = (byte) ('0' + fraction % 10);
    }

    private static void field(byte[] text, int at, char separator, int value) {
        text[at] = (byte) separator;
        twoDigits(text, at + 1, value);
    }

    private static void twoDigits(byte[] text, int at, int value) {
        text[at] = (byte) ('0' + value / 10);
        text[at + 1] = (byte) ('0' + value % 10);
    }

    private static long startOf(LocalDate date) {
        return (date.toEpochDay() - FIRST_EPOCH_DAY) * PER_DAY;
    }

    /** Stands in for {@code DateTimeFormatter}, which alone would take as long as parsing the rest of an entity. */
    private static final class Reader {
        private final String text;
        private int at;

        Reader(String text) {
            this.text = text;
        }

        long time() {
            long ticks = startOf(LocalDate.of(digits(4), after('-'), after('-')));
            if (skip('T')) {
                int hour = digits(2);
                int minute = after(':');
                boolean hasSeconds = skip(':');
                ticks += LocalTime.of(hour, minute, hasSeconds ? digits(2) : 0).toSecondOfDay() * PER_SECOND;
                ticks += hasSeconds && skip('.') ? fraction() : 0;
                ticks -= zoneOffsetSeconds() * PER_SECOND;
            }
            require(at == text.length());
            return ticks;
        }

        private long fraction() {
            int start = at;
            long ticks = 0;
            for (int place = 0; place < FRACTION_DIGITS; place++) {
                ticks = ticks * 10 + (atDigit() ? digits(1) : 0);
            }
            while (atDigit()) {
                at++;
            }
            require(at > start && at - start <= PARSED_FRACTION_DIGITS_MAX);
            return ticks;
        }

        private int zoneOffsetSeconds() {
            if (skip('Z') || at == text.length()) {
                return 0;
            }
            int sign = skip('-') ? -1 : 1;
            require(sign < 0 || skip('+'));
            return ZoneOffset.ofHoursMinutes(sign * digits(2), sign * after(':'))
                    .getTotalSeconds();
        }

        private int after(char separator) {
            require(skip(separator));
            return digits(2);
        }

        private int digits(int count) {
            int value = 0;
            for (int i = 0; i < count; i++) {
                require(atDigit());
                value = value * 10 + text.charAt(at++) - '0';
            }
            return value;
        }

        private boolean atDigit() {
            return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
        }

        private boolean skip(char expected) {
            boolean found = at < text.length() && text.charAt(at) == expected;
            at += found ? 1 : 0;
            return found;
        }

        private void require(boolean wellFormed) {
            if (!wellFormed) {
                throw new DateTimeException("not an ISO 8601 time");
            }
        }
    }
}

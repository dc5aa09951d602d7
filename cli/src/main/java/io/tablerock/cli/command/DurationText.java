package io.tablerock.cli.command;

import io.tablerock.cli.console.CommandException;
import io.tablerock.protocol.model.Limits;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times to live as people type them: {@code 30d}, {@code 1h30m}, {@code 7 days} or ISO 8601's {@code PT12H}. */
final class DurationText {
    private record Unit(String names, long seconds) {}

    /** The largest first. Months and years are left out, since their lengths vary. */
    private static final List<Unit> UNITS = List.of(
            new Unit("w|weeks?", 604_800),
            new Unit("d|days?", 86_400),
            new Unit("h|hrs?|hours?", 3600),
            new Unit("m|mins?|minutes?", 60),
            new Unit("s|secs?|seconds?", 1));

    private static final Pattern PART = Pattern.compile("\\G\\s*(\\d{1,10})\\s*([a-zA-Z]+)\\s*");
    private static final int LENGTH_MAX = 100;

    private DurationText() {}

    /** Throws {@link CommandException} unless it is whole seconds, and within the limit of a time to live. */
    static Duration parse(String text) {
        Duration time = text.length() > LENGTH_MAX
                ? null
                : text.regionMatches(true, 0, "P", 0, 1) ? parseIso(text) : parseParts(text);
        if (time == null) {
            throw new CommandException("'" + text
                    + "' is not a duration: give a whole number and a unit, such as 90s, 15m, 12h, 30d or 2w");
        }
        if (time.toSeconds() < 1 || time.toNanosPart() != 0 || time.compareTo(Limits.TIME_TO_LIVE_MAX) > 0) {
            throw new CommandException("a time to live is whole seconds, from 1s to " + format(Limits.TIME_TO_LIVE_MAX)
                    + "; 'ttl clear' turns it off");
        }
        return time;
    }

    /** In days and less: {@code 14d}, {@code 1h30m}. */
    static String format(Duration time) {
        StringBuilder text = new StringBuilder();
        long rest = time.toSeconds();
        for (Unit unit : UNITS.subList(1, UNITS.size())) {
            if (rest >= unit.seconds) {
                text.append(rest / unit.seconds).append(unit.names.charAt(0));
                rest %= unit.seconds;
            }
        }
        return text.toString();
    }

    private static @Nullable Duration parseIso(String text) {
        try {
            return Duration.parse(text);
        } catch (DateTimeParseException malformed) {
            return null;
        }
    }

    private static @Nullable Duration parseParts(String text) {
        long seconds = 0;
        int end = 0;
        for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
            String name = part.group(2);
            Unit unit = UNITS.stream()
                    .filter(known -> name.toLowerCase(Locale.ROOT).matches(known.names))
                    .findFirst()
                    .orElse(null);
            // Whoever writes 6M may well mean months, and would lose nearly every row to minutes.
            if (unit == null || name.equals("M")) {
                return null;
            }
            seconds += Long.parseLong(part.group(1)) * unit.seconds;
        }
        return end > 0 && end == text.length() ? Duration.ofSeconds(seconds) : null;
    }
}

package io.tablerock.benchmark;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a Markdown table a row at a time, as the results come in. */
final class Report {
    Report(String title, String... columns) {
        System.out.println("\n### " + title + "\n");
        row((Object[]) columns);
        System.out.println("|---".repeat(columns.length) + "|");
    }

    void row(Object... cells) {
        System.out.println(Stream.of(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
    }

    static String ratio(double ours, double theirs) {
        double ratio = ours / theirs;
        return String.format(Locale.ROOT, ratio < 3 ? "%.2fx" : ratio < 100 ? "%.1fx" : "%,.0fx", ratio);
    }

    static String ratio(Measurement ours, Measurement theirs) {
        return ratio(ours.perSecond(), theirs.perSecond());
    }
}

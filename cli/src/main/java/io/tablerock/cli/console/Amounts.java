package io.tablerock.cli.console;

/** Numbers as sentences give them. */
public final class Amounts {
    private Amounts() {}

    public static String number(long amount) {
        return Long.toString(amount).replaceAll("\\B(?=(\\d{3})+$)", ",");
    }

    /** Such as {@code 1 row} and {@code 2,000 rows}. */
    public static String of(long amount, String noun) {
        return number(amount) + " " + noun + (amount == 1 ? "" : "s");
    }
}

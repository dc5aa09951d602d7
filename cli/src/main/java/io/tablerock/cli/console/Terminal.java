package io.tablerock.cli.console;

import java.util.HexFormat;

/** The standard streams, each of which may be a terminal. Java cannot tell them apart, so the start script does. */
public enum Terminal {
    STDIN("0"),
    STDOUT("1"),
    STDERR("2");

    private final String descriptor;

    Terminal(String descriptor) {
        this.descriptor = descriptor;
    }

    public boolean isAttached() {
        return System.getProperty("tablerock.terminals", "").contains(descriptor);
    }

    /** {@code text} with whatever a terminal would obey rather than show spelled as an escape. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE || reordersText(c)) {
                shown.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            } else {
                shown.appendCodePoint(c);
            }
        });
        return shown.toString();
    }

    private static boolean reordersText(int c) {
        return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }
}

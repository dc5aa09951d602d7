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

    /** Where no script has said, as on Windows, all count as terminals if stdin and stdout both are. */
    @SuppressWarnings("SystemConsoleNull") // The JVM's options pick the console that is null without a terminal.
    public boolean isAttached() {
        String attached = System.getProperty("tablerock.terminals");
        return attached == null ? System.console() != null : attached.contains(descriptor);
    }

    /** {@code text} with whatever a terminal would obey rather than show spelled as an escape. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if ((Character.isISOControl(c) && c != '\t')
                    || Character.getType(c) == Character.SURROGATE
                    || reordersText(c)) {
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

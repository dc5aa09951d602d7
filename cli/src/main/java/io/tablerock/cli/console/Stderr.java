package io.tablerock.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/** Standard error, which carries everything that is meant for a person. */
public final class Stderr {
    private static final PrintStream OUT = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);

    private Stderr() {}

    public static void line(String text) {
        print(Terminal.printable(text) + "\n");
    }

    /** Says what went wrong. A complaint may quote a mistyped argument or a URL, so secrets are taken out of it. */
    public static void complain(String message) {
        line("tablerock: "
                + message.replaceAll("(?i)\\b(AccountKey|sig|\\w*Password)=[^;&'\\s]+", "$1=<hidden>")
                        .replaceAll("(?is)(mongodb[+a-z]*:/+).*@", "$1<hidden>@"));
    }

    static void print(String text) {
        OUT.print(text);
        OUT.flush();
    }
}

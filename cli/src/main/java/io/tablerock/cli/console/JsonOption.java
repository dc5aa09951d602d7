package io.tablerock.cli.console;

import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code --json} option, and the results that it changes. */
public final class JsonOption {
    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print the result as JSON.")
    private boolean wanted;

    public boolean isWanted() {
        return wanted;
    }

    /** Prints {@code result} as one line of JSON if that is wanted, and otherwise runs {@code forPeople}. */
    public void print(Object result, Runnable forPeople) {
        if (wanted) {
            Stdout.line(Json.write(result));
        } else {
            forPeople.run();
        }
    }

    /** Says on stderr how the work is going, unless JSON is wanted. */
    public void tell(String sentence) {
        if (!wanted) {
            Stderr.line(sentence);
        }
    }

    /** For a command that changes something: {@code result} as JSON, or else {@code sentence} on stderr. */
    public void report(Object result, String sentence) {
        print(result, () -> Stderr.line(sentence));
    }
}

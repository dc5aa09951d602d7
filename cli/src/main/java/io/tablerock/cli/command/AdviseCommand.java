package io.tablerock.cli.command;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Stderr;
import io.tablerock.cli.console.Stdout;
import io.tablerock.server.advice.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code tablerock advise}. */
@Command(
        name = "advise",
        description = "Say what in recent traffic would be slow, throttled or wrong on Azure. Tablerock only.",
        footer = {
            "%nExamples:",
            "  tablerock advise",
            "  tablerock advise --fail-on table-scan,dropped-continuation    # after a test run"
        })
public final class AdviseCommand implements Runnable {
    @Option(
            names = "--fail-on",
            paramLabel = "KIND",
            split = ",",
            description =
                    "Exit with status 1 on finding table-scan, partition-scan, hot-partition, append-only or dropped-continuation.")
    private List<String> failOn = new ArrayList<>();

    @Option(names = "--clear", description = "Then forget the traffic so far.")
    private boolean clear;

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Mixin
    private JsonOption json = new JsonOption();

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public void run() {
        List<String> kinds =
                Stream.of(Finding.Kind.values()).map(Finding.Kind::label).toList();
        List<String> fatalKinds = failOn.stream()
                .map(kind -> kind.strip().toLowerCase(Locale.ROOT))
                .toList();
        if (!kinds.containsAll(fatalKinds)) {
            throw new ParameterException(
                    requireNonNull(command).commandLine(), "--fail-on takes " + String.join(", ", kinds));
        }
        JsonNode findings = service.admin().send("GET", "advice", null).path("findings");
        if (clear) {
            service.admin().send("DELETE", "advice", null);
        }
        json.print(findings, () -> print(findings));
        List<String> fatal = findings.valueStream()
                .map(finding -> finding.path("kind").asText())
                .filter(fatalKinds::contains)
                .distinct()
                .toList();
        if (!fatal.isEmpty()) {
            throw new CommandException("found " + String.join(", ", fatal));
        }
    }

    private static void print(JsonNode findings) {
        if (findings.isEmpty()) {
            Stderr.line("Nothing in recent traffic calls for advice.");
        }
        findings.valueStream()
                .collect(Collectors.groupingBy(
                        finding -> finding.path("kind").asText(), LinkedHashMap::new, Collectors.toList()))
                .forEach((kind, alike) -> {
                    Stdout.line(kind);
                    for (JsonNode finding : alike) {
                        String subject = finding.path("subject").asText();
                        Stdout.line("  " + finding.path("table").asText() + (subject.isEmpty() ? "" : ": " + subject)
                                + "  (" + finding.path("count").asText() + "x)");
                        Stdout.line("    " + finding.path("detail").asText());
                    }
                    Stdout.line("  Remedy: " + alike.get(0).path("remedy").asText());
                });
    }
}

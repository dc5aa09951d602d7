package io.tablerock.cli;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Lets {@code TABLEROCK_SOME_OPTION} stand in for {@code --some-option}. An empty variable counts as unset. */
final class EnvironmentDefaults implements CommandLine.IDefaultValueProvider {
    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
        if (!(argument instanceof OptionSpec option) || option.usageHelp() || option.versionHelp()) {
            return null;
        }
        String value = System.getenv("TABLEROCK_"
                + option.longestName().substring(2).replace('-', '_').toUpperCase(Locale.ROOT));
        // Kubernetes sets TABLEROCK_PORT=tcp://ADDRESS:PORT in every pod that sees a service called tablerock.
        if (value == null || value.isBlank() || (option.type() == int.class && value.startsWith("tcp://"))) {
            return null;
        }
        return !option.typeInfo().isBoolean()
                ? value
                : switch (value.toLowerCase(Locale.ROOT)) {
                    case "1", "yes", "on" -> "true";
                    case "0", "no", "off" -> "false";
                    default -> value;
                };
    }
}

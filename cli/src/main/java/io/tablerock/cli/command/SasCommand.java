package io.tablerock.cli.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tablerock.cli.client.ConnectionString;
import io.tablerock.cli.client.Query;
import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Stdout;
import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.protocol.auth.SasToken;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code tablerock sas}. */
@Command(
        name = "sas",
        description =
                "Print a shared access signature for one table, or for the account. It needs the key, and no server.",
        footer = {
            "%nExamples:",
            "  tablerock sas people --permissions raud --expiry 7d",
            "  tablerock sas people --start-partition-key uk --end-partition-key uk --json"
        },
        sortOptions = false)
public final class SasCommand implements Runnable {
    /** In the order that Azure requires. */
    private static final String TABLE_PERMISSIONS = "raud";

    private static final String ACCOUNT_PERMISSIONS = "rwdlacu";

    @Parameters(arity = "0..1", paramLabel = "TABLE", description = "Default: all tables.")
    private @Nullable TableName table;

    @Option(
            names = "--permissions",
            paramLabel = "LETTERS",
            description =
                    "Of r(ead), a(dd), u(pdate), d(elete), and for the account l(ist), c(reate), w(rite). Default: reading.")
    private @Nullable String permissions;

    @Option(
            names = "--expiry",
            paramLabel = "WHEN",
            description = "A time in ISO 8601, or from now, such as 30m, 12h or 7d (1h).")
    private @Nullable String expiry;

    @Option(names = "--start", paramLabel = "WHEN", description = "When it becomes valid. Default: at once.")
    private @Nullable String start;

    @Option(
            names = "--policy",
            paramLabel = "ID",
            description = "The table's stored access policy, which then supplies the defaults.")
    private String policy = "";

    @Option(names = "--start-partition-key", paramLabel = "KEY", description = "The first partition that it covers.")
    private String startPartitionKey = "";

    @Option(names = "--start-row-key", paramLabel = "KEY", description = "The first row in that partition.")
    private String startRowKey = "";

    @Option(names = "--end-partition-key", paramLabel = "KEY", description = "The last partition that it covers.")
    private String endPartitionKey = "";

    @Option(names = "--end-row-key", paramLabel = "KEY", description = "The last row in that partition.")
    private String endRowKey = "";

    @Option(names = "--ip", paramLabel = "ADDRESS[-ADDRESS]", description = "Only from these IPv4 addresses.")
    private String addresses = "";

    @Option(names = "--https-only", description = "Only over HTTPS.")
    private boolean httpsOnly;

    @Mixin
    private JsonOption json = new JsonOption();

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public void run() {
        refuseEmptyOptions();
        ConnectionString connection = service.connection();
        AccountKey key = connection.key();
        if (key == null) {
            throw new CommandException("signing needs the account's key, not a shared access signature");
        }
        Map<String, String> fields = new LinkedHashMap<>(Map.of("sv", "2019-02-02"));
        putScope(fields);
        putTerms(fields);
        fields.values().removeIf(String::isEmpty);
        fields.put("sig", "");
        fields.put("sig", key.sign(requireNonNull(SasToken.in(fields)).stringToSign(connection.account())));
        String token = Query.encode(fields);
        String endpoint = connection.endpoint().toString();
        json.print(
                Json.object(
                        "sas", token,
                        "url", endpoint + (table == null ? "" : table) + "?" + token,
                        "connectionString", "TableEndpoint=" + endpoint + ";SharedAccessSignature=" + token),
                () -> Stdout.line(token));
    }

    /** A signature reads an empty limit as none, so an unset shell variable would open the whole table. */
    private void refuseEmptyOptions() {
        for (OptionSpec option : requireNonNull(command).options()) {
            if (option.originalStringValues().contains("") && option.type() == String.class) {
                throw new CommandException(option.longestName() + " cannot be empty");
            }
        }
    }

    private void putScope(Map<String, String> fields) {
        if ((startPartitionKey.isEmpty() && !startRowKey.isEmpty())
                || (endPartitionKey.isEmpty() && !endRowKey.isEmpty())) {
            throw new CommandException("a bound on the RowKey needs the bound on the PartitionKey beside it");
        }
        if (table == null) {
            if (!(policy + startPartitionKey + endPartitionKey).isEmpty()) {
                throw new CommandException("a policy or a range of keys needs a TABLE");
            }
            fields.put("ss", "t");
            fields.put("srt", "sco");
            return;
        }
        fields.put("tn", table.toString());
        fields.put("si", policy);
        fields.put("spk", startPartitionKey);
        fields.put("srk", startRowKey);
        fields.put("epk", endPartitionKey);
        fields.put("erk", endRowKey);
    }

    private void putTerms(Map<String, String> fields) {
        if (permissions != null || policy.isEmpty()) {
            fields.put("sp", ordered(requireNonNullElse(permissions, table == null ? "rl" : "r")));
        }
        Instant from = start == null ? Instant.now() : timeOf("--start", start);
        fields.put("st", start == null ? "" : from.toString());
        if (expiry != null || policy.isEmpty()) {
            Instant until = timeOf("--expiry", requireNonNullElse(expiry, "1h"));
            if (!until.isAfter(from)) {
                throw new CommandException("the signature would expire at " + until + ", before it is valid");
            }
            fields.put("se", until.toString());
        }
        if (!addresses.matches("((\\d{1,3}\\.){3}\\d{1,3}(-(\\d{1,3}\\.){3}\\d{1,3})?)?")) {
            throw new CommandException("--ip takes an IPv4 address, or two with a hyphen between them");
        }
        fields.put("sip", addresses);
        fields.put("spr", httpsOnly ? "https" : "");
    }

    private String ordered(String letters) {
        String allowed = table == null ? ACCOUNT_PERMISSIONS : TABLE_PERMISSIONS;
        if (!letters.matches("[" + allowed + "]+")) {
            throw new CommandException("--permissions takes letters of '" + allowed + "' here");
        }
        return allowed.replaceAll("[^" + letters + "]", "");
    }

    private static Instant timeOf(String option, String text) {
        Matcher fromNow = Pattern.compile("(\\d{1,6})([smhd])").matcher(text);
        long ticks = fromNow.matches()
                ? Ticks.of(Instant.now().plus(Duration.parse((text.endsWith("d") ? "P" : "PT") + text)))
                : Ticks.parse(text);
        if (!Ticks.isStorable(ticks)) {
            throw new CommandException(
                    option + " takes a time such as 2030-01-31T12:00Z, or 30m, 12h or 7d, not '" + text + "'");
        }
        return Ticks.toInstant(ticks).truncatedTo(ChronoUnit.SECONDS);
    }
}

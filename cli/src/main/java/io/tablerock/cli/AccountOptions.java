package io.tablerock.cli;

import io.tablerock.cli.console.CommandException;
import io.tablerock.server.account.Account;
import io.tablerock.server.account.AccountList;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code serve} that say which accounts exist and where the development account may be reached. */
final class AccountOptions {
    /** There is no option for this: a command line is visible to every user of the machine. */
    private static final String ACCOUNTS_VARIABLE = "TABLEROCK_ACCOUNTS";

    private static final String AZURITE_VARIABLE = "AZURITE_ACCOUNTS";

    @Option(
            names = "--accounts-file",
            paramLabel = "FILE",
            description = "Accounts as name:key1[:key2], one a line. " + ACCOUNTS_VARIABLE
                    + " takes the same, separated by semicolons. With neither, the development account is served.")
    private @Nullable Path file;

    @Option(
            names = "--dev-account",
            description =
                    "Serve the development account, whose key is public, even on an address other than loopback or beside other accounts.")
    private boolean development;

    @Option(
            names = "--allowed-host",
            paramLabel = "NAME",
            split = ",",
            description = "A further host name, or *.suffix, at which the development account answers.")
    private List<String> allowedHosts = new ArrayList<>();

    private boolean publicKeyAllowed;

    void allowPublicKey() {
        publicKeyAllowed = true;
    }

    List<Account> accounts(InetAddress address) {
        List<Account> accounts = new ArrayList<>(listedIn(ACCOUNTS_VARIABLE));
        if (file != null) {
            accounts.addAll(parse(read(file), file.toString()));
        }
        if (accounts.isEmpty()) {
            accounts.addAll(listedIn(AZURITE_VARIABLE));
        }
        if (accounts.isEmpty()
                || (development
                        && accounts.stream().noneMatch(account -> account.name().equals(Account.DEVELOPMENT.name())))) {
            accounts.add(Account.DEVELOPMENT);
        }
        if (!development
                && !publicKeyAllowed
                && !address.isLoopbackAddress()
                && accounts.stream().anyMatch(Account::hasPublicKey)) {
            throw new CommandException(
                    "refusing to serve the development account on " + address.getHostAddress()
                            + ", because its key is public: set " + ACCOUNTS_VARIABLE
                            + "=name:key for an account of your own, or pass --dev-account (TABLEROCK_DEV_ACCOUNT=true) to serve it anyway");
        }
        return accounts;
    }

    List<String> allowedHosts() {
        return allowedHosts;
    }

    private static List<Account> listedIn(String variable) {
        String text = System.getenv(variable);
        return text == null || text.isEmpty() ? List.of() : parse(text, variable);
    }

    private static List<Account> parse(String text, String source) {
        try {
            return AccountList.parse(text);
        } catch (IllegalArgumentException invalid) {
            throw new CommandException(source + ": " + invalid.getMessage());
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException unreadable) {
            throw new CommandException("cannot read the accounts file " + file
                    + (Files.exists(file) ? " as UTF-8 text" : ": it does not exist"));
        }
    }
}

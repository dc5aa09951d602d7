package io.tablerock.server.account;

import io.tablerock.protocol.auth.AccountKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads accounts written as {@code name:key1[:key2]}, separated by semicolons or line breaks. */
public final class AccountList {
    private AccountList() {}

    /**
     * Blank lines, {@code #} comments and spaces around the parts are ignored. Throws {@link IllegalArgumentException}
     * with a message that says which entry is wrong and quotes no key.
     */
    public static List<Account> parse(String text) {
        List<Account> accounts = new ArrayList<>();
        List<String> entries = text.replace("\ufeff", "")
                .lines()
                .map(line -> line.split("#", -1)[0])
                .flatMap(line -> Stream.of(line.split(";", -1)))
                .filter(entry -> !entry.isBlank())
                .toList();
        for (String entry : entries) {
            List<String> parts =
                    Stream.of(entry.split(":", -1)).map(String::strip).toList();
            try {
                accounts.add(new Account(
                        parts.get(0),
                        parts.stream().skip(1).map(AccountKey::new).toList()));
            } catch (IllegalArgumentException invalid) {
                throw new IllegalArgumentException(
                        "account " + (accounts.size() + 1) + ": " + invalid.getMessage(), invalid);
            }
        }
        if (accounts.isEmpty()) {
            // Falling back on the development account here would open a server that was meant to be locked.
            throw new IllegalArgumentException("no account is listed; expected name:key");
        }
        return accounts;
    }
}

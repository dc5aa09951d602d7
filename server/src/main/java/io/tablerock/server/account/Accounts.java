package io.tablerock.server.account;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The accounts that a server answers for. They may come and go while it runs. Safe from any thread. */
public final class Accounts {
    private final Map<String, Account> byName = new ConcurrentHashMap<>();

    public Accounts(List<Account> initial) {
        initial.forEach(this::add);
    }

    /** Throws {@link IllegalArgumentException} if the name is taken. */
    public void add(Account account) {
        if (byName.putIfAbsent(account.name(), account) != null) {
            throw new IllegalArgumentException("the account " + account.name() + " is listed twice");
        }
    }

    /** Requests that arrive from now on are refused. The account's data is not touched. */
    public void remove(String name) {
        byName.remove(name);
    }

    @Nullable
    Account find(String name) {
        return byName.get(name);
    }
}

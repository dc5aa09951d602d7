package io.tablerock.server.account;

import io.tablerock.protocol.auth.AccountKey;
import java.util.List;

/** A storage account, with the one or two keys that open it. */
public record Account(String name, List<AccountKey> keys) {
    public static final Account DEVELOPMENT =
            new Account(AccountKey.DEVELOPMENT_ACCOUNT, List.of(new AccountKey(AccountKey.DEVELOPMENT_KEY)));

    public Account {
        if (!isLegalName(name)) {
            // Not quoted: what stands where a name should be is often a key.
            throw new IllegalArgumentException("a name must be 3 to 24 lower-case letters and digits");
        }
        if (keys.isEmpty() || keys.size() > 2) {
            throw new IllegalArgumentException("expected name:key or name:key1:key2");
        }
    }

    public static boolean isLegalName(String name) {
        return name.length() >= 3
                && name.length() <= 24
                && name.chars().allMatch(c -> (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'));
    }

    /** Whether anyone at all can sign for it. The guards on the development account follow the key, not the name. */
    public boolean hasPublicKey() {
        return keys.get(0).isPublic() || keys.get(keys.size() - 1).isPublic();
    }

    public boolean signed(byte[] message, String signature) {
        return keys.get(0).verifies(message, signature)
                || (keys.size() == 2 && keys.get(1).verifies(message, signature));
    }
}

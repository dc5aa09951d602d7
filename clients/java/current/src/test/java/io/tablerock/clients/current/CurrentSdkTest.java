package io.tablerock.clients.current;

import io.tablerock.clients.ClientContract;
import java.time.Instant;

final class CurrentSdkTest extends ClientContract {
    private static final CurrentClient CLIENT = new CurrentClient();

    CurrentSdkTest() {
        super("Java", CLIENT);
    }

    @Override
    protected String readOnlyAccountSas(Instant expiry) {
        return CLIENT.accountSas("rl", expiry);
    }
}

package io.tablerock.clients;

import java.util.Arrays;
import java.util.Objects;

/** The server under test, which clients/run starts. */
public final class Server {
    public static final String CONNECTION_STRING = Objects.requireNonNull(
            System.getenv("TABLES_CONNECTION_STRING"), "TABLES_CONNECTION_STRING is not set; clients/run sets it");
    public static final String ENDPOINT = Arrays.stream(CONNECTION_STRING.split(";"))
            .filter(setting -> setting.startsWith("TableEndpoint="))
            .map(setting -> setting.substring(setting.indexOf('=') + 1))
            .findFirst()
            .orElseThrow();

    private Server() {}
}

package io.tablerock.testing.isolation;

/** The one type that the server's class loader shares with its user's. Its methods may mention only the JDK's types. */
public interface Backend {
    int port();

    void addAccount(String name, String key);

    void createTable(String account, String table);

    void resetAccount(String name);

    /** Does nothing if the account or the server is already gone. */
    void removeAccount(String name);

    /** May be called more than once. */
    void close();
}

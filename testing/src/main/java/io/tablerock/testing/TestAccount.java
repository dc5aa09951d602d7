package io.tablerock.testing;

import io.tablerock.testing.isolation.Backend;

/** A storage account on an embedded server. It shares nothing with any other. Safe from any thread. */
public final class TestAccount implements AutoCloseable {
    private final Backend backend;
    private final String name;
    private final String key;

    TestAccount(Backend backend, String name, String key) {
        this.backend = backend;
        this.name = name;
        this.key = key;
    }

    /** The account's name. */
    public String name() {
        return name;
    }

    /** The account's key, in base64. */
    public String key() {
        return key;
    }

    /** The URL of the account's table service. */
    public String endpoint() {
        return "http://127.0.0.1:" + backend.port() + "/" + name;
    }

    /** What any Azure SDK takes to reach the account. */
    public String connectionString() {
        return "DefaultEndpointsProtocol=http;AccountName=" + name + ";AccountKey=" + key + ";TableEndpoint="
                + endpoint() + ";";
    }

    /** Drops every table and the service properties. It takes no longer for large tables than for small ones. */
    public void reset() {
        backend.resetAccount(name);
    }

    /** Removes the account and its data. Requests to it are refused from then on. */
    @Override
    public void close() {
        backend.removeAccount(name);
    }

    @Override
    public String toString() {
        return endpoint();
    }
}

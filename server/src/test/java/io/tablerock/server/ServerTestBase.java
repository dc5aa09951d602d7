package io.tablerock.server;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a server of its own, with an empty table called {@code things}. */
abstract class ServerTestBase {
    TestServer server;

    @BeforeEach
    void startServer() {
        server = new TestServer().withTable();
    }

    @AfterEach
    void stopServer() {
        server.close();
    }
}

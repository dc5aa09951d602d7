package io.tablerock.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.server.account.Account;
import io.tablerock.server.account.AccountList;
import io.tablerock.server.auth.OAuthConfig;
import io.tablerock.server.simulate.Simulation;
import io.tablerock.server.transport.TlsConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.SocketFactory;

/** A real server on a free port, with the development account and a private one, and a clock that tests can move. */
final class TestServer implements AutoCloseable {
    static final String DEVELOPMENT = AccountKey.DEVELOPMENT_ACCOUNT;
    static final String PRIVATE = "private";
    static final String FIRST_KEY = "Zmlyc3Qga2V5";
    static final String SECOND_KEY = "c2Vjb25kIGtleQ==";

    /** Stands still, so that nothing depends on how fast the tests run. */
    final AtomicReference<Instant> now;

    private final TableServer server;
    private SocketFactory sockets = SocketFactory.getDefault();

    TestServer() {
        this(null, null, OAuthConfig.NONE, Simulation.OFF);
    }

    TestServer(Path folder, TlsConfig tls, OAuthConfig oauth, Simulation simulation) {
        this(folder, tls, oauth, simulation, null);
    }

    TestServer(Path folder, TlsConfig tls, OAuthConfig oauth, Simulation simulation, Path accessLog) {
        this(folder, tls, oauth, simulation, accessLog, Instant.now().truncatedTo(ChronoUnit.SECONDS));
    }

    TestServer(Path folder, Instant start) {
        this(folder, null, OAuthConfig.NONE, Simulation.OFF, null, start);
    }

    private TestServer(
            Path folder, TlsConfig tls, OAuthConfig oauth, Simulation simulation, Path accessLog, Instant start) {
        now = new AtomicReference<>(start);
        List<Account> accounts = List.of(
                Account.DEVELOPMENT,
                AccountList.parse(PRIVATE + ":" + FIRST_KEY + ":" + SECOND_KEY).get(0));
        server = TableServer.start(
                new ServerConfig(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                        folder,
                        256 << 20,
                        accounts,
                        List.of("tables.example.com", "*.example.org"),
                        tls,
                        oauth,
                        simulation,
                        accessLog,
                        true,
                        null),
                now::get);
    }

    TestServer connectingWith(SocketFactory factory) {
        sockets = factory;
        return this;
    }

    /** Creates the table {@code things} in the development account. */
    TestServer withTable() {
        createTable("things").expect(201);
        return this;
    }

    Reply createTable(String name) {
        return request("POST", "/Tables")
                .body("{\"TableName\":\"" + name + "\"}")
                .send();
    }

    /** A request to the development account, signed with Shared Key unless it is told otherwise. */
    TestRequest request(String method, String resource) {
        return new TestRequest(this, method, resource);
    }

    Reply get(String resource) {
        return request("GET", resource).send();
    }

    /** Inserts into {@code things}; {@code members} are further JSON members, if any. */
    Reply insert(String partitionKey, String rowKey, String members) {
        return request("POST", "/things")
                .body(entity(partitionKey, rowKey, members))
                .send();
    }

    /** The keys of everything in {@code things}, as {@code partition/row}. */
    List<String> keys() {
        return get("/things()").expect(200).keys();
    }

    static String entity(String partitionKey, String rowKey, String members) {
        return "{\"PartitionKey\":\"" + partitionKey + "\",\"RowKey\":\"" + rowKey + "\""
                + (members.isEmpty() ? "" : ",") + members + "}";
    }

    static String at(String partitionKey, String rowKey) {
        return "/things(PartitionKey='" + partitionKey + "',RowKey='" + rowKey + "')";
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    String host() {
        return "127.0.0.1:" + server.port();
    }

    String baseUrl() {
        return "http://" + host() + "/" + DEVELOPMENT;
    }

    Socket connect() throws IOException {
        Socket socket = sockets.createSocket(InetAddress.getLoopbackAddress(), server.port());
        socket.setSoTimeout(30_000);
        return socket;
    }

    @Override
    public void close() {
        server.close();
    }
}

package io.tablerock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableServiceClient;
import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.protocol.http.HttpDate;
import io.tablerock.protocol.model.Ticks;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The ways in which the durability tests reach one server. None retries, so none hides a failure. */
final class Clients {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final TableServiceClient sdk;

    private final URI root;
    private final Map<String, TableClient> tables = new ConcurrentHashMap<>();

    Clients(Launch server) {
        sdk = server.sdk();
        root = URI.create("http://127.0.0.1:" + server.port() + "/");
    }

    TableClient table(String name) {
        return tables.computeIfAbsent(name, sdk::getTableClient);
    }

    /** Returns the body of the answer, and fails with a message like the SDK's. {@code path} follows {@code -/}. */
    byte[] admin(String method, String path, byte[] body) {
        String account = AccountKey.DEVELOPMENT_ACCOUNT;
        URI uri = root.resolve(account + "/-/" + path);
        String date = HttpDate.format(Ticks.of(Instant.now()));
        String signed = method + "\n\n\n" + date + "\n/" + account + uri.getPath();
        HttpRequest request = HttpRequest.newBuilder(uri)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .header("x-ms-date", date)
                .header("x-ms-version", "2019-02-02")
                .header(
                        "Authorization",
                        "SharedKey " + account + ":"
                                + new AccountKey(AccountKey.DEVELOPMENT_KEY).sign(signed.getBytes(UTF_8)))
                .build();
        HttpResponse<byte[]> response =
                HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray()).join();
        if (response.statusCode() >= 300) {
            throw new IllegalStateException(
                    "Status code " + response.statusCode() + ", " + new String(response.body(), UTF_8));
        }
        return response.body();
    }

    /** The status and the body. */
    String health() {
        HttpResponse<String> response = HTTP.sendAsync(
                        HttpRequest.newBuilder(root.resolve("-/health")).build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return response.statusCode() + " " + response.body();
    }

    void awaitHealth(int status) {
        await(() -> health().startsWith(status + " "));
    }

    /** Waits for as long as the test's own time limit allows. */
    static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(Thread.currentThread().isInterrupted()).as("out of time").isFalse();
            LockSupport.parkNanos(1_000_000);
        }
    }
}

package io.tablerock.cli.client;

import io.tablerock.cli.console.CommandException;
import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.protocol.auth.SharedKey;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Headers;
import io.tablerock.protocol.http.HttpDate;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.server.advice.Advisor;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.URL;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Signs and sends requests, and repeats those that may fare better. Safe from any thread. */
public final class ServiceClient {
    /** How long any command keeps trying a service that has gone, and a small one a service that is busy. */
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private static final Duration BULK_PATIENCE = Duration.ofSeconds(90);

    static final int CONNECT_MILLIS_MAX = 10_000;
    /** Azure gives up on a request after 30 seconds. */
    static final int SILENCE_MILLIS_MAX = 45_000;

    static {
        // Left alone, Java keeps five connections, and repeats a POST without saying so.
        System.setProperty("http.maxConnections", "256");
        System.setProperty("sun.net.http.retryPost", "false");
    }

    private final ConnectionString connection;
    private final Proxy proxy;
    private final boolean isBulk;
    /** Until the service has answered once, a failure to reach it is taken for a wrong address. */
    private volatile boolean hasAnswered;

    public ServiceClient(ConnectionString connection) {
        this(connection, false);
    }

    private ServiceClient(ConnectionString connection, boolean isBulk) {
        this.connection = connection;
        this.isBulk = isBulk;
        this.proxy = Proxies.of(connection, System.getenv());
    }

    /** A client that sits out throttling, for work that would be a pity to give up half-way. */
    public static ServiceClient forBulkWork(ConnectionString connection) {
        return new ServiceClient(connection, true);
    }

    public ConnectionString connection() {
        return connection;
    }

    /** As {@link #send(ServiceRequest)}, with a body that is {@code json} written as JSON, or empty. */
    public Reply send(String method, String resource, @Nullable Object json) {
        return send(ServiceRequest.of(method, resource).withJson(json));
    }

    /** Returns a success. Throws {@link RefusedException} for any other answer, and {@link CommandException} for none. */
    public Reply send(ServiceRequest request) {
        Backoff busy = backoff();
        Backoff gone = new Backoff(PATIENCE);
        boolean mayHaveLanded = false;
        while (true) {
            try {
                Reply reply = attempt(request, SILENCE_MILLIS_MAX);
                reply = request.isBatch() ? Batch.outcomeOf(reply) : reply;
                if (reply.status() < 300) {
                    return reply;
                }
                // Only a 503 promises that nothing was done.
                mayHaveLanded |= reply.status() >= 500 && reply.status() != 503;
                if (!reply.isTransient() || !busy.pause()) {
                    throw new RefusedException(reply, connection, mayHaveLanded);
                }
            } catch (IOException lost) {
                mayHaveLanded = true;
                if (!hasAnswered || !gone.pause()) {
                    throw unreachable(lost);
                }
            }
        }
    }

    Backoff backoff() {
        return new Backoff(isBulk ? BULK_PATIENCE : PATIENCE);
    }

    Proxy proxy() {
        return proxy;
    }

    /** Sends the request once. */
    Reply attempt(ServiceRequest request, int silenceMillisMax) throws IOException {
        return replyTo(open(request, silenceMillisMax));
    }

    HttpURLConnection open(ServiceRequest request, int silenceMillisMax) throws IOException {
        HttpURLConnection exchange =
                (HttpURLConnection) new URL(connection.urlOf(request.resource())).openConnection(proxy);
        exchange.setRequestMethod(request.method());
        exchange.setInstanceFollowRedirects(false);
        exchange.setConnectTimeout(CONNECT_MILLIS_MAX);
        exchange.setReadTimeout(silenceMillisMax);
        signedHeaders(request).forEach(exchange::setRequestProperty);
        if (request.method().startsWith("P")) {
            exchange.setDoOutput(true);
            Body body = request.body();
            exchange.getOutputStream().write(body.array(), body.offset(), body.length());
        }
        return exchange;
    }

    Reply replyTo(HttpURLConnection exchange) throws IOException {
        int status = exchange.getResponseCode();
        if (status < 0) {
            throw new ProtocolException("the answer is not HTTP");
        }
        hasAnswered = true;
        try (InputStream content = status >= 400 ? exchange.getErrorStream() : exchange.getInputStream()) {
            byte[] body = content == null ? new byte[0] : Reply.readBody(content, exchange.getContentLength());
            return new Reply(status, exchange::getHeaderField, Body.of(body));
        }
    }

    Map<String, String> signedHeaders(ServiceRequest request) {
        String date = HttpDate.format(Ticks.of(Instant.now()));
        Map<String, String> headers = new HashMap<>(request.headers());
        headers.put("x-ms-date", date);
        if (isBulk) {
            headers.put("x-ms-client-request-id", Advisor.BULK_ID);
        }
        AccountKey key = connection.key();
        if (key != null) {
            Headers signed = new Headers()
                    .add(Header.MS_DATE, date)
                    .add(Header.CONTENT_TYPE, headers.getOrDefault(ServiceRequest.CONTENT_TYPE, ""));
            Request asSent = Request.of(request.method(), connection.urlOf(request.resource()), signed, Body.EMPTY);
            headers.put("Authorization", SharedKey.FULL.authorization(asSent, connection.account(), key));
        }
        return headers;
    }

    Reply accepted(Reply reply) {
        if (reply.status() >= 300) {
            throw new RefusedException(reply, connection, false);
        }
        return reply;
    }

    CommandException unreachable(IOException failure) {
        String through = proxy.type() == Proxy.Type.DIRECT ? "" : " through the proxy";
        return CommandException.cannot("reach " + connection + through, failure);
    }
}

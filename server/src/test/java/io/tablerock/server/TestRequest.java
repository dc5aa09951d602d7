package io.tablerock.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.protocol.auth.AccountKey;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A request written by hand, so that it can be wrong in any way. It signs without the server's code. */
final class TestRequest {
    private final TestServer server;
    private final String method;
    private final Map<String, String> headers = new LinkedHashMap<>();
    private String resource;
    private String prefix = "/" + TestServer.DEVELOPMENT;
    private String account = TestServer.DEVELOPMENT;
    private String key = AccountKey.DEVELOPMENT_KEY;
    private String scheme = "SharedKey";
    private byte[] body = {};

    TestRequest(TestServer server, String method, String resource) {
        this.server = server;
        this.method = method;
        this.resource = resource;
        header("Host", server.host())
                .header("x-ms-version", "2019-02-02")
                .header("Accept", "application/json;odata=minimalmetadata")
                .dated(server.now.get());
    }

    static String sign(String key, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(Base64.getDecoder().decode(key), "HmacSHA256"));
            return Base64.getEncoder().encodeToString(mac.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** A null value removes the header. */
    TestRequest header(String name, String value) {
        headers.compute(name, (unused, old) -> value);
        return this;
    }

    TestRequest dated(Instant time) {
        return header("x-ms-date", DateTimeFormatter.RFC_1123_DATE_TIME.format(time.atOffset(ZoneOffset.UTC)));
    }

    TestRequest body(String text) {
        return body(text.getBytes(UTF_8));
    }

    TestRequest body(byte[] bytes) {
        headers.putIfAbsent("Content-Type", "application/json");
        body = bytes;
        return this;
    }

    TestRequest as(String otherAccount, String otherKey) {
        account = otherAccount;
        key = otherKey;
        return under("/" + otherAccount);
    }

    /** What comes before the resource in the path: empty in host style. */
    TestRequest under(String pathPrefix) {
        prefix = pathPrefix;
        return this;
    }

    /** Null leaves the request unsigned. */
    TestRequest scheme(String otherScheme) {
        scheme = otherScheme;
        return this;
    }

    TestRequest sas(String token) {
        resource += (resource.contains("?") ? "&" : "?") + token;
        return scheme(null);
    }

    String authorization() {
        String date = headers.getOrDefault("x-ms-date", headers.getOrDefault("Date", ""));
        Matcher component = Pattern.compile("[?&](comp=\\w+)").matcher(resource);
        String signed = date + "\n/" + account + prefix + resource.split("\\?", -1)[0]
                + (component.find() ? "?" + component.group(1) : "");
        String verbAndType =
                scheme.equals("SharedKey") ? method + "\n\n" + headers.getOrDefault("Content-Type", "") + "\n" : "";
        return scheme + " " + account + ":" + sign(key, verbAndType + signed);
    }

    byte[] head() {
        Map<String, String> all = new LinkedHashMap<>(headers);
        if (scheme != null) {
            all.putIfAbsent("Authorization", authorization());
        }
        if (!all.containsKey("Transfer-Encoding")) {
            all.putIfAbsent("Content-Length", String.valueOf(body.length));
        }
        StringBuilder head = new StringBuilder(method + " " + prefix + resource + " HTTP/1.1\r\n");
        all.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        return (head + "\r\n").getBytes(UTF_8);
    }

    byte[] bytes() {
        byte[] head = head();
        return ByteBuffer.allocate(head.length + body.length)
                .put(head)
                .put(body)
                .array();
    }

    /** The bytes of an answer that must be a 200. */
    byte[] download() {
        try (Socket socket = server.connect()) {
            socket.getOutputStream().write(bytes());
            InputStream in = new BufferedInputStream(socket.getInputStream());
            return Reply.readHead(in).expect(200).readBody(in);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    Reply send() {
        try (Socket socket = server.connect()) {
            socket.getOutputStream().write(bytes());
            return Reply.read(new BufferedInputStream(socket.getInputStream()));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}

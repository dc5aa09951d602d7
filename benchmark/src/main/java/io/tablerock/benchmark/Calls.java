package io.tablerock.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Locale;
import java.util.function.IntFunction;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Spells the calls of the table service, signed with the development account's key. All text is ASCII. */
final class Calls {
    static final String ACCOUNT = "devstoreaccount1";
    static final String KEY =
            "Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq/K1SZFPTOtr/KBHBeksoGMGw==";
    static final String MINIMAL = "Accept: application/json;odata=minimalmetadata\r\n";

    private static final String JSON = "Content-Type: application/json\r\n";
    static final String ROW_MARKER = "\"Cashier\":";
    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);
    private static final ThreadLocal<Mac> MAC = ThreadLocal.withInitial(Calls::newMac);

    private record Minute(long number, String date) {}

    private static volatile Minute minute = new Minute(0, "");

    /** A write, in a form that can go alone or into a batch. */
    record Write(String method, String resource, String headers, String body) {}

    private Calls() {}

    static Call createTable(String table) {
        return new Call(signed("POST", "Tables", MINIMAL + JSON, "{\"TableName\":\"" + table + "\"}"), 201, "", 0);
    }

    static Call deleteTable(String table) {
        return new Call(signed("DELETE", "Tables('" + table + "')", MINIMAL, ""), 204, "", 0);
    }

    static Call listTables() {
        return new Call(signed("GET", "Tables", MINIMAL, ""), 200, "\"value\"", 1);
    }

    static Call get(String table, Key key, String accept) {
        return new Call(signed("GET", key.in(table), accept, ""), 200, key.rowMember(), 1);
    }

    static Call getWithSas(String table, Key key, String sas) {
        return new Call(request("GET", key.in(table) + "?" + sas, MINIMAL, ""), 200, key.rowMember(), 1);
    }

    /** {@code options} is a query string whose spaces are still to be encoded. */
    static Call query(String table, String options, String accept, int receipts) {
        return new Call(
                signed("GET", table + "()?" + options.replace(" ", "%20"), accept, ""), 200, ROW_MARKER, receipts);
    }

    static Write insert(String table, Key key, String properties) {
        return new Write("POST", table, JSON + "Prefer: return-no-content\r\n", key.entity(properties));
    }

    /** An upsert, if {@code etag} is empty. */
    static Write update(String method, String table, Key key, String properties, String etag) {
        return new Write(
                method,
                key.in(table),
                etag.isEmpty() ? JSON : JSON + "If-Match: " + etag + "\r\n",
                key.entity(properties));
    }

    static Write delete(String table, Key key) {
        return new Write("DELETE", key.in(table), "If-Match: *\r\n", "");
    }

    static Call alone(Write write) {
        return new Call(signed(write.method, write.resource, MINIMAL + write.headers, write.body), 204, "", 0);
    }

    static Call batch(int count, IntFunction<Write> writes) {
        StringBuilder body = new StringBuilder(800 * count)
                .append("--batch_1\r\nContent-Type: multipart/mixed; boundary=changeset_1\r\n\r\n");
        for (int i = 0; i < count; i++) {
            Write write = writes.apply(i);
            body.append("--changeset_1\r\nContent-Type: application/http\r\nContent-Transfer-Encoding: binary\r\n\r\n");
            body.append(write.method)
                    .append(" http://127.0.0.1/" + ACCOUNT + "/")
                    .append(write.resource)
                    .append(" HTTP/1.1\r\n" + MINIMAL + "DataServiceVersion: 3.0\r\n");
            body.append(write.headers).append("\r\n").append(write.body).append("\r\n");
        }
        body.append("--changeset_1--\r\n--batch_1--\r\n");
        return new Call(
                signed(
                        "POST",
                        "$batch",
                        MINIMAL + "Content-Type: multipart/mixed; boundary=batch_1\r\n",
                        body.toString()),
                202,
                "HTTP/1.1 204",
                count);
    }

    static String readSas(String table) {
        String signature =
                sign("r\n\n2099-01-01T00:00:00Z\n/table/" + ACCOUNT + "/" + table + "\n\n\n\n2019-02-02\n\n\n\n");
        return "sv=2019-02-02&sp=r&se=2099-01-01T00%3A00%3A00Z&tn=" + table + "&sig="
                + URLEncoder.encode(signature, UTF_8);
    }

    private static String signed(String method, String resource, String headers, String body) {
        int query = resource.indexOf('?');
        String date = date();
        String signature = sign(
                date + "\n/" + ACCOUNT + "/" + ACCOUNT + "/" + (query < 0 ? resource : resource.substring(0, query)));
        return request(
                method,
                resource,
                headers + "x-ms-date: " + date + "\r\nAuthorization: SharedKeyLite " + ACCOUNT + ":" + signature
                        + "\r\n",
                body);
    }

    private static String request(String method, String resource, String headers, String body) {
        return method + " /" + ACCOUNT + "/" + resource
                + " HTTP/1.1\r\nHost: 127.0.0.1\r\nx-ms-version: 2019-02-02\r\nDataServiceVersion: 3.0\r\n" + headers
                + (body.isEmpty() ? "" : "Content-Length: " + body.length() + "\r\n") + "\r\n" + body;
    }

    private static String date() {
        long now = System.currentTimeMillis() / 60_000;
        if (minute.number != now) {
            minute = new Minute(now, HTTP_DATE.format(Instant.now()));
        }
        return minute.date;
    }

    private static String sign(String text) {
        return Base64.getEncoder().encodeToString(MAC.get().doFinal(text.getBytes(ISO_8859_1)));
    }

    private static Mac newMac() {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(Base64.getDecoder().decode(KEY), "HmacSHA256"));
            return mac;
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}

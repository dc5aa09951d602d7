package io.tablerock.cli.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.TableName;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** The client's side of a transaction: the request that carries its changes, and the answer's verdict. */
final class Batch {
    static final String RESOURCE = "$batch";

    /** Unguessable, since Azurite finds a boundary even in the middle of a line, where a user's text could put one. */
    private static final String ID = new UUID(
                    ThreadLocalRandom.current().nextLong(),
                    ThreadLocalRandom.current().nextLong())
            .toString();

    private static final String OUTER = "batch_" + ID;
    private static final String INNER = "changeset_" + ID;
    private static final String PART_START =
            "--" + INNER + "\r\nContent-Type: application/http\r\nContent-Transfer-Encoding: binary\r\n\r\n";
    private static final String PART_HEADERS =
            "Content-Type: application/json\r\nAccept: application/json;odata=nometadata\r\nDataServiceVersion: 3.0\r\n";
    private static final String STATUS_LINE_START = "\nHTTP/1.1 ";

    private Batch() {}

    static ServiceRequest of(URI endpoint, TableName table, List<Change> changes) {
        ByteWriter out = new ByteWriter(
                changes.size() * (600 + 2 * changes.get(0).properties().bytes().length));
        out.latin1("--" + OUTER + "\r\nContent-Type: multipart/mixed; boundary=" + INNER + "\r\n\r\n");
        for (Change change : changes) {
            out.latin1(PART_START)
                    .latin1(change.method())
                    .put(' ')
                    .latin1(endpoint.toString())
                    .latin1(change.resource(table));
            out.latin1(" HTTP/1.1\r\n").latin1(PART_HEADERS);
            change.headers()
                    .forEach((name, value) ->
                            out.latin1(name).put(':', ' ').latin1(value).put('\r', '\n'));
            change.writeBody(out.put('\r', '\n')).put('\r', '\n');
        }
        out.latin1("--" + INNER + "--\r\n--" + OUTER + "--\r\n");
        return ServiceRequest.of("POST", RESOURCE)
                .with(ServiceRequest.CONTENT_TYPE, "multipart/mixed; boundary=" + OUTER)
                .with(Body.of(out));
    }

    /** A batch is answered with 202 even if it fails. The failure is then the one response inside. */
    static Reply outcomeOf(Reply reply) throws IOException {
        if (reply.status() >= 300) {
            return reply;
        }
        Body body = reply.body();
        String text = new String(body.array(), body.offset(), body.length(), ISO_8859_1);
        int at = text.indexOf(STATUS_LINE_START);
        if (at < 0) {
            throw new ProtocolException("the answer to a batch holds no response");
        }
        for (; at >= 0; at = text.indexOf(STATUS_LINE_START, at + 1)) {
            if (!text.startsWith("2", at + STATUS_LINE_START.length())) {
                return Reply.read(
                        new ByteArrayInputStream(body.array(), body.offset() + at + 1, body.length() - at - 1));
            }
        }
        return reply;
    }
}

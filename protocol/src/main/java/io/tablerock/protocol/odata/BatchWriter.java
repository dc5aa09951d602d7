package io.tablerock.protocol.odata;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ByteWriter;
import java.util.List;

/**
 * Frames the response to a batch, byte for byte as Azure does. Clients parse it by prefix, by regular expression and by
 * counting lines, so the boundaries' names, the case of the headers and every empty line matter.
 */
final class BatchWriter {
    private final ByteWriter out;
    private final String batchBoundary;
    private final String changesetBoundary;

    /** Room is made for {@code parts} at the start, since growing past a large body would take twice its size. */
    BatchWriter(RequestStamp stamp, List<Response> parts) {
        out = new ByteWriter(256
                + parts.stream().mapToInt(part -> 640 + part.body().length()).sum());
        batchBoundary = "batchresponse_" + stamp.id();
        changesetBoundary = "changesetresponse_" + stamp.id();
    }

    BatchWriter changeset(List<Response> responses) {
        out.latin1(
                "--" + batchBoundary + "\r\nContent-Type: multipart/mixed; boundary=" + changesetBoundary + "\r\n\r\n");
        responses.forEach(response -> part(changesetBoundary, response));
        out.latin1("--" + changesetBoundary + "--\r\n");
        return this;
    }

    /** A part outside any changeset. */
    BatchWriter lone(Response response) {
        part(batchBoundary, response);
        return this;
    }

    Response finish() {
        out.latin1("--" + batchBoundary + "--\r\n");
        return ODataHeaders.addTo(new Response(202).body("multipart/mixed; boundary=" + batchBoundary, out));
    }

    private void part(String boundary, Response response) {
        out.latin1("--")
                .latin1(boundary)
                .latin1("\r\nContent-Type: application/http\r\nContent-Transfer-Encoding: binary\r\n\r\n");
        response.writeHead(out);
        Body body = response.body();
        out.put(body.array(), body.offset(), body.offset() + body.length()).latin1("\r\n");
    }
}

package io.tablerock.server.transport;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Headers;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.Limits;
import java.util.Map;

/** A request whose head has arrived, and as much of its body as has. */
final class Upload {
    private final HttpRequest head;
    private final long declaredBytes;
    private ByteWriter body = new ByteWriter(0);

    Upload(HttpRequest head) {
        this.head = head;
        this.declaredBytes = head.decoderResult().isFailure()
                ? 0
                : HttpUtil.isTransferEncodingChunked(head)
                        ? Limits.BODY_BYTES_MAX
                        : HttpUtil.getContentLength(head, 0L);
    }

    boolean isStreamedBy(RequestHandler handler) {
        return handler.streamsBody(head.method().name(), head.uri());
    }

    boolean isTooLarge() {
        return declaredBytes > Limits.BODY_BYTES_MAX;
    }

    /** The most that the body can take. */
    int bytesMax() {
        return (int) declaredBytes;
    }

    /** The size that the body would have with {@code more}. */
    int bytesWith(ByteBuf more) {
        return body.length() + more.readableBytes();
    }

    boolean expectsContinue() {
        return declaredBytes > 0 && HttpUtil.is100ContinueExpected(head);
    }

    boolean keepsAlive() {
        return head.protocolVersion().isKeepAliveDefault() && HttpUtil.isKeepAlive(head);
    }

    boolean isRead() {
        return head.method().equals(HttpMethod.GET);
    }

    boolean wantsBody() {
        return !head.method().equals(HttpMethod.HEAD);
    }

    /** Makes room for all of a body whose length is known. */
    void reserve() {
        if (!HttpUtil.isTransferEncodingChunked(head)) {
            body = new ByteWriter(bytesMax()).put(body);
        }
    }

    /** False, with nothing added, if the body would pass the limit. */
    boolean append(ByteBuf content) {
        int count = content.readableBytes();
        if (bytesWith(content) > Limits.BODY_BYTES_MAX) {
            return false;
        }

        int at = body.reserve(count);
        content.readBytes(body.array(), at, count);
        return true;
    }

    /** Throws {@link ServiceException} if the target is malformed. */
    Request request() {
        return Request.of(head.method().name(), head.uri(), headers(), Body.of(body));
    }

    /** Enough of any request to choose the format of an error. */
    Request outline() {
        return Request.of(head.method().name(), "/", headers(), Body.EMPTY);
    }

    private Headers headers() {
        Headers headers = new Headers();
        for (var lines = head.headers().iteratorCharSequence(); lines.hasNext(); ) {
            Map.Entry<CharSequence, CharSequence> line = lines.next();
            Header header = Header.named(line.getKey(), 0, line.getKey().length());
            if (header != null) {
                headers.add(header, line.getValue().toString());
            }
        }
        return headers;
    }
}

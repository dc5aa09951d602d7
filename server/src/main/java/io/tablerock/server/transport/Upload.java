package io.tablerock.server.transport;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Headers;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.Limits;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request whose head has arrived, as much of its body as has, and the memory that it has borrowed. */
final class Upload {
    /** A smaller body is read before its sender is known, and needs no loan. */
    private static final int SMALL_BODY_BYTES_MAX = 8 << 10;

    /** The objects of any request. */
    private static final int FIXED_BYTES = 1024;

    /** What each byte of the costliest filter takes once it is parsed and planned. */
    private static final int BYTES_PER_QUERY_BYTE = 32;

    /** What each byte of a body takes with its parsed form and the answer that repeats it. */
    private static final int BYTES_PER_BODY_BYTE = 4;

    private static final int LIGHT_WORK_BYTES_MAX = 64 << 10;

    final Handling handling;
    final boolean keepsAlive;
    final boolean wantsBody;
    final boolean expectsContinue;

    private final boolean chunked;
    private final long declaredBytes;
    private final int queryBytes;
    private final int headBytes;

    private ByteWriter body = new ByteWriter(0);
    private MemoryBudget.@Nullable Loan bodyLoan;
    private MemoryBudget.@Nullable Loan workLoan;

    /** Keeps nothing of {@code head} but the headers that the service reads. */
    Upload(HttpRequest head, RequestHandler handler, Peer peer) {
        Headers headers = new Headers();
        int textBytes = head.method().name().length() + head.uri().length();
        for (var lines = head.headers().iteratorCharSequence(); lines.hasNext(); ) {
            Map.Entry<CharSequence, CharSequence> line = lines.next();
            Header header = Header.named(line.getKey(), 0, line.getKey().length());
            if (header != null) {
                headers.add(header, line.getValue().toString());
                textBytes += line.getValue().length();
            }
        }
        int query = head.uri().indexOf('?');
        queryBytes = query < 0 ? 0 : head.uri().length() - query;
        headBytes = FIXED_BYTES + 2 * textBytes;
        chunked = HttpUtil.isTransferEncodingChunked(head);
        declaredBytes = !head.decoderResult().isSuccess()
                ? 0
                : chunked ? Limits.BODY_BYTES_MAX : HttpUtil.getContentLength(head, 0L);
        keepsAlive = head.protocolVersion().isKeepAliveDefault() && HttpUtil.isKeepAlive(head);
        wantsBody = !head.method().equals(HttpMethod.HEAD);
        expectsContinue = declaredBytes > 0 && HttpUtil.is100ContinueExpected(head);
        handling = handler.begin(head.method().name(), head.uri(), headers, peer);
    }

    boolean isTooLarge() {
        return declaredBytes > Limits.BODY_BYTES_MAX;
    }

    boolean needsLoanFor(ByteBuf more) {
        return bodyLoan == null && body.length() + more.readableBytes() > SMALL_BODY_BYTES_MAX;
    }

    /** Asks for the most that the body can take. */
    void borrowForBody(MemoryBudget uploads, Runnable afterWaiting) {
        bodyLoan = uploads.borrow((int) declaredBytes + headBytes, afterWaiting);
    }

    /** Asks for what it will take to answer the whole request. */
    void borrowForWork(MemoryBudget light, MemoryBudget heavy, Runnable afterWaiting) {
        int bytes = FIXED_BYTES
                + headBytes
                + BYTES_PER_QUERY_BYTE * queryBytes
                + (bodyLoan == null ? BYTES_PER_BODY_BYTE * body.length() : 0);
        workLoan = (bytes <= LIGHT_WORK_BYTES_MAX ? light : heavy).borrow(bytes, afterWaiting);
    }

    boolean hasMemoryForBody() {
        return bodyLoan != null && bodyLoan.isGranted();
    }

    boolean hasMemoryForWork() {
        return workLoan != null && workLoan.isGranted();
    }

    /** What it holds that no loan covers. */
    int heldBytes() {
        return hasMemoryForWork() || hasMemoryForBody() ? 0 : headBytes + body.array().length;
    }

    /** False, with nothing added, if the body would pass the limit. */
    boolean append(ByteBuf content) {
        int count = content.readableBytes();
        if (body.length() + count > Limits.BODY_BYTES_MAX) {
            return false;
        }
        if (bodyLoan != null && !chunked && body.array().length < declaredBytes) {
            body = new ByteWriter((int) declaredBytes).put(body);
        }
        int at = body.reserve(count);
        content.readBytes(body.array(), at, count);
        return true;
    }

    Body body() {
        return Body.of(body);
    }

    /** Ends the work on it, and hands over its body's loan, if it has one. */
    MemoryBudget.@Nullable Loan endWork() {
        if (workLoan != null) {
            workLoan.end();
        }
        return bodyLoan;
    }

    /** Drops the body, and returns or stops waiting for all that it asked for. */
    void release() {
        MemoryBudget.Loan loan = endWork();
        body = new ByteWriter(0);
        if (loan != null) {
            loan.end();
        }
    }
}

package io.tablerock.server.transport;

import static java.util.Objects.requireNonNullElseGet;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.DecoderResult;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import io.tablerock.protocol.model.Limits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client has sent and the server has yet to take. It stays as bytes until it is asked for, because a request can
 * take fifty times as much once it is decoded.
 */
final class Inbox {
    /** A decoder never lets go of the room that its longest line took, so one that needed more than this is replaced. */
    private static final int KEPT_LINE_BYTES = 256;

    /** What the objects of a decoded header take besides its text. */
    private static final int HEAP_BYTES_PER_LINE = 128;

    private static final HttpDecoderConfig LIMITS = new HttpDecoderConfig()
            .setInitialBufferSize(KEPT_LINE_BYTES)
            .setMaxInitialLineLength(Limits.REQUEST_LINE_BYTES_MAX)
            .setMaxHeaderSize(Limits.HEADER_BYTES_MAX)
            .setMaxChunkSize(Limits.BODY_BYTES_MAX);

    private final Channel channel;
    private final List<Object> decoded = new ArrayList<>(2);

    private ByteBuf input = Unpooled.EMPTY_BUFFER;
    private @Nullable Decoder decoder;

    /** Whether the decoder last gave a head or some of its body. Otherwise it gets a line at a time, to count them. */
    private boolean inBody;

    /** The lines that the decoder has taken since it last gave something back, and their bytes. */
    private int lines;

    private int lineBytes;
    private int longestLine;

    Inbox(Channel channel) {
        this.channel = channel;
    }

    /** Takes ownership of {@code bytes}. */
    void add(ByteBuf bytes) {
        if (input.isReadable() && input.refCnt() == 1) {
            input.discardSomeReadBytes();
        }
        input = ByteToMessageDecoder.MERGE_CUMULATOR.cumulate(channel.alloc(), input, bytes);
    }

    /** The next head or piece of a body, or null if it has yet to arrive. After one that failed, only {@link #clear}. */
    @Nullable
    HttpObject peek() {
        for (boolean more = true; more && decoded.isEmpty() && input.isReadable(); ) {
            more = decodeSome();
        }
        if (!input.isReadable()) {
            dropInput();
        }
        return decoded.isEmpty() ? null : (HttpObject) decoded.get(0);
    }

    /** Gives up what {@link #peek} returned, which the caller must release. */
    HttpObject take() {
        HttpObject message = (HttpObject) decoded.remove(0);
        if (message instanceof LastHttpContent && longestLine > KEPT_LINE_BYTES) {
            dropDecoder();
        }
        return message;
    }

    /** As much of the next head as has been decoded, which is enough to refuse it. */
    HttpRequest unfinishedHead() {
        return requireNonNullElseGet(decoder, Decoder::new).unfinishedHead();
    }

    /** Whether not a byte is waiting, whole or in part. */
    boolean isEmpty() {
        return decoded.isEmpty() && !input.isReadable() && lines == 0;
    }

    /** The memory that it holds, in buffers and on the heap. */
    int heldBytes() {
        int bytes = input.capacity() + lineBytes + lines * HEAP_BYTES_PER_LINE;
        if (!decoded.isEmpty() && decoded.get(0) instanceof HttpContent piece) {
            // A piece keeps alive the whole buffer that it was cut from.
            ByteBuf whole = piece.content().unwrap();
            bytes += whole == null ? 0 : whole.capacity();
        }
        return bytes + (longestLine > KEPT_LINE_BYTES ? 2 * longestLine : 0);
    }

    void clear() {
        decoded.forEach(ReferenceCountUtil::release);
        decoded.clear();
        dropInput();
        dropDecoder();
        lines = 0;
        lineBytes = 0;
    }

    /** False if the decoder needs more input to go on. */
    private boolean decodeSome() {
        if (decoder == null) {
            decoder = new Decoder();
        }
        int start = input.readerIndex();
        int end = input.writerIndex();
        int lineFeed = inBody ? -1 : input.indexOf(start, end, (byte) '\n');
        decoder.step(input.writerIndex(lineFeed < 0 ? end : lineFeed + 1), decoded);
        int taken = input.writerIndex(end).readerIndex() - start;

        inBody = !decoded.isEmpty() && !(decoded.get(decoded.size() - 1) instanceof LastHttpContent);
        if (!decoded.isEmpty()) {
            lines = 0;
            lineBytes = 0;
        } else if (taken > 0) {
            lineBytes += taken;
            longestLine = Math.max(longestLine, taken);
            // The request line comes on top of the headers.
            if (++lines > Limits.HEADER_LINES_MAX + 1) {
                HttpRequest head = unfinishedHead();
                head.setDecoderResult(DecoderResult.failure(new TooLongFrameException()));
                decoded.add(head);
            }
        }
        return taken > 0;
    }

    private void dropInput() {
        input.release();
        input = Unpooled.EMPTY_BUFFER;
    }

    private void dropDecoder() {
        decoder = null;
        longestLine = 0;
    }

    /** Netty's decoder, driven from here. In a pipeline it would decode all that has arrived. */
    private static final class Decoder extends HttpRequestDecoder {
        private @Nullable HttpMessage unfinished;

        Decoder() {
            super(LIMITS);
        }

        void step(ByteBuf input, List<Object> out) {
            try {
                decode(null, input, out); // It has no use for a context.
                unfinished = out.isEmpty() ? unfinished : null;
            } catch (Exception undeclared) {
                throw new DecoderException(undeclared);
            }
        }

        @Override
        protected HttpMessage createMessage(String[] requestLine) throws Exception {
            unfinished = super.createMessage(requestLine);
            return unfinished;
        }

        HttpRequest unfinishedHead() {
            HttpMessage head = unfinished == null ? createInvalidMessage() : unfinished;
            head.setDecoderResult(DecoderResult.UNFINISHED);
            return (HttpRequest) head;
        }
    }
}

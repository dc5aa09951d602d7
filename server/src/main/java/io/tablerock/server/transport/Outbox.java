package io.tablerock.server.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.socket.SocketChannel;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ByteWriter;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Sends the answers of one connection, one at a time, and returns each request's loans once its memory is free. */
final class Outbox {
    /** The answer to a read needs a loan if it is longer. */
    private static final int SMALL_BODY_BYTES_MAX = 8 << 10;

    /** Is told on the event loop how an answer is getting on. */
    interface Progress {
        void started(State sending);

        /** Perhaps before {@link Outbox#trySend} returns. */
        void ended(boolean whole);
    }

    private final SocketChannel channel;
    private final Shared shared;
    private final Progress progress;

    private int heldBytes;

    Outbox(SocketChannel channel, Shared shared, Progress progress) {
        this.channel = channel;
        this.shared = shared;
        this.progress = progress;
    }

    /** The size of the answer that is being sent, unless a loan covers it. */
    int heldBytes() {
        return heldBytes;
    }

    void sendContinue() {
        var unused = channel.writeAndFlush(encode(new Response(100), false));
    }

    /**
     * False, with nothing done, if it answers a read and too many of those are waiting for slow clients. The answer to a
     * write cannot be dropped, but it is at most a few times its request, whose loan stays out until it is sent.
     */
    boolean trySend(Upload request, Response response, boolean last) {
        if (response.bodyWriter() != null) {
            return tryStream(request, response);
        }
        int length = response.body().length();
        if (length <= SMALL_BODY_BYTES_MAX || !request.handling.isRead()) {
            write(request, response, last, request.endWork());
            return true;
        }
        MemoryBudget.Loan loan = shared.downloads().tryBorrow(length);
        if (loan != null) {
            request.release();
            write(request, response, last, loan);
        }
        return loan != null;
    }

    private void write(Upload request, Response response, boolean last, MemoryBudget.@Nullable Loan untilSent) {
        response.header("Content-Length", Integer.toString(response.body().length()))
                .header("Connection", last ? "close" : null);
        ByteBuf bytes = encode(response, request.wantsBody);
        heldBytes = untilSent != null && untilSent.isGranted() ? 0 : bytes.readableBytes();
        request.handling.finish(response);
        progress.started(State.SENDING);
        var unused = channel.writeAndFlush(bytes).addListener(sent -> {
            heldBytes = 0;
            if (untilSent != null) {
                untilSent.end();
            }
            progress.ended(sent.isSuccess());
        });
    }

    private boolean tryStream(Upload request, Response response) {
        try {
            shared.streamWriters().execute(() -> {
                boolean whole = Outflow.send(channel, response);
                channel.eventLoop().execute(() -> progress.ended(whole));
            });
        } catch (RejectedExecutionException tooMany) {
            return false;
        }
        request.release();
        request.handling.finish(response);
        progress.started(State.STREAMING_OUT);
        return true;
    }

    private ByteBuf encode(Response response, boolean withBody) {
        ByteWriter head = new ByteWriter(640);
        response.writeHead(head);
        Body body = withBody ? response.body() : Body.EMPTY;
        return channel.alloc()
                .ioBuffer(head.length() + body.length())
                .writeBytes(head.array(), 0, head.length())
                .writeBytes(body.array(), body.offset(), body.length());
    }
}

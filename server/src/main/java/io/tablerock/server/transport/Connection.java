package io.tablerock.server.transport;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.DecoderResult;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.Failure;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves the requests of one connection, one at a time and in order. All of it runs on the connection's event loop.
 *
 * <p>A connection holds at most one request and one response, both charged to a {@link MemoryBudget}. What arrives while
 * it cannot go on waits in {@link #backlog}, and the socket is then not read, which pushes back on the client.
 */
final class Connection extends ChannelInboundHandlerAdapter {
    /** Fired as a user event: finish the request under way, if any, and close. */
    static final Object DRAIN = new Object();

    private static final int TICK_SECONDS = 15;
    private static final int LINGER_SECONDS = 5;
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

    private enum State {
        IDLE(10 * 60),
        RECEIVING(60),
        AWAITING_MEMORY(30),
        HANDLING(Integer.MAX_VALUE),
        /** Being handled while its body arrives. An {@link Inflow} keeps time for itself, as does an {@link Outflow}. */
        STREAMING_IN(Integer.MAX_VALUE),
        STREAMING_OUT(Integer.MAX_VALUE),
        SENDING(60),
        CLOSING(30);

        /** How long a connection may stay in this state. Bytes that trickle in do not extend it. */
        final int secondsMax;

        State(int secondsMax) {
            this.secondsMax = secondsMax;
        }
    }

    private final SocketChannel channel;
    private final RequestHandler handler;
    private final MemoryBudget uploads;
    private final MemoryBudget downloads;
    private final Executor streamWriters;
    private final Peer peer;
    private final Future<?> watchdog;
    private final Queue<HttpObject> backlog = new ArrayDeque<>(2);

    private State state = State.IDLE;
    private @Nullable Upload upload;
    private @Nullable Inflow inflow;
    /** What {@link #upload} has borrowed. It borrows only once it has outgrown what is free. */
    private int uploadLoan;

    /** Roughly how long the connection has been in its state. */
    private int seconds;

    private boolean draining;
    private boolean inputEnded;
    /** Keeps a run of pipelined requests that are each answered at once from recursing. */
    private boolean advancing;

    Connection(
            SocketChannel channel,
            boolean secure,
            RequestHandler handler,
            MemoryBudget uploads,
            MemoryBudget downloads,
            Executor streamWriters) {
        this.streamWriters = streamWriters;
        this.channel = channel;
        this.handler = handler;
        this.uploads = uploads;
        this.downloads = downloads;
        this.peer = new Peer(channel.remoteAddress().getAddress(), secure, channel.eventLoop());
        this.watchdog =
                channel.eventLoop().scheduleAtFixedRate(this::tick, TICK_SECONDS, TICK_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        backlog.add((HttpObject) message);
        advance();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        draining |= event == DRAIN;
        inputEnded |= event instanceof ChannelInputShutdownEvent;
        advance();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        watchdog.cancel(false);
        breakInflow();
        if (state != State.HANDLING && state != State.SENDING) {
            stopReceiving();
        }
        backlog.forEach(ReferenceCountUtil::release);
        backlog.clear();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // Resets and failed handshakes are the client's business.
        if (!(cause instanceof IOException || cause instanceof DecoderException)) {
            LOG.error("Closing a connection after an unexpected failure", cause);
        }
        close();
    }

    private void advance() {
        if (advancing) {
            return;
        }
        advancing = true;
        while (!backlog.isEmpty() && takesInput()) {
            if (needsLoanFor(backlog.element())) {
                applyForLoan(requireNonNull(upload));
                continue;
            }
            HttpObject message = backlog.remove();
            try {
                accept(message);
            } finally {
                ReferenceCountUtil.release(message);
            }
        }
        advancing = false;
        if (inputEnded && backlog.isEmpty()) {
            breakInflow();
        }
        // Netty's epoll transport fails if it is asked to read again once the client has stopped sending.
        if (channel.config().isAutoRead() != backlog.isEmpty() && !channel.isInputShutdown()) {
            channel.config().setAutoRead(backlog.isEmpty());
        }
        if ((state == State.IDLE && (draining || inputEnded))
                || (inputEnded && (state == State.RECEIVING || state == State.CLOSING))) {
            close();
        }
    }

    private boolean takesInput() {
        return state == State.IDLE
                || state == State.RECEIVING
                || state == State.CLOSING
                || (inflow != null && inflow.wantsMore());
    }

    private void accept(HttpObject message) {
        if (state == State.CLOSING) {
            return;
        }
        if (message instanceof HttpRequest head) {
            begin(new Upload(head), head.decoderResult());
        } else if (inflow != null) {
            feed(inflow, (HttpContent) message);
        } else if (message.decoderResult().isFailure()) {
            abandon(requireNonNull(upload), ServiceError.INVALID_INPUT.failure());
        } else if (!requireNonNull(upload).append(((HttpContent) message).content())) {
            abandon(upload, ServiceError.REQUEST_BODY_TOO_LARGE.failure());
        } else if (message instanceof LastHttpContent) {
            handle(upload);
        }
    }

    private void begin(Upload next, DecoderResult decoded) {
        if (decoded.isFailure()) {
            boolean tooLong = decoded.cause() instanceof TooLongFrameException;
            abandon(
                    next,
                    tooLong
                            ? new Failure(ServiceError.INVALID_INPUT, "The request's URL or headers are too long.", 0)
                            : ServiceError.INVALID_INPUT.failure());
        } else if (next.isStreamedBy(handler)) {
            handleAsItArrives(next);
        } else if (next.isTooLarge()) {
            abandon(next, ServiceError.REQUEST_BODY_TOO_LARGE.failure());
        } else {
            upload = next;
            enter(State.RECEIVING);
            invite(next);
        }
    }

    private void invite(Upload expected) {
        if (expected.expectsContinue()) {
            var unused = channel.writeAndFlush(encode(new Response(100), false));
        }
    }

    private void handleAsItArrives(Upload head) {
        Inflow body = new Inflow(() -> onLoop(() -> invite(head)), () -> onLoop(this::advance));
        inflow = body;
        enter(State.STREAMING_IN);
        answer(head, () -> handler.handle(head.request(), body, peer));
    }

    private void feed(Inflow body, HttpContent content) {
        if (content.decoderResult().isFailure()) {
            body.breakOff();
            return;
        }
        body.add(content.content());
        if (content instanceof LastHttpContent) {
            body.end();
            inflow = null;
            enter(State.HANDLING);
        }
    }

    private void breakInflow() {
        if (inflow != null) {
            inflow.breakOff();
        }
    }

    private boolean needsLoanFor(HttpObject message) {
        return upload != null
                && uploadLoan == 0
                && message instanceof HttpContent more
                && upload.bytesWith(more.content()) > MemoryBudget.FREE_BYTES_MAX;
    }

    private void applyForLoan(Upload large) {
        enter(State.AWAITING_MEMORY);
        try {
            var unused = handler.screen(large.request(), peer).thenAccept(refusal -> {
                if (refusal.isPresent()) {
                    onLoop(() -> giveUpWaiting(refusal.get()));
                } else {
                    uploads.borrow(large.bytesMax(), () -> onLoop(() -> takeLoan(large)));
                }
            });
        } catch (ServiceException malformedTarget) {
            abandon(large, malformedTarget.failure());
        }
    }

    private void takeLoan(Upload large) {
        if (state != State.AWAITING_MEMORY) {
            uploads.giveBack(large.bytesMax());
            return;
        }
        uploadLoan = large.bytesMax();
        large.reserve();
        enter(State.RECEIVING);
        advance();
    }

    private void giveUpWaiting(Failure failure) {
        if (state == State.AWAITING_MEMORY) {
            abandon(requireNonNull(upload), failure);
        }
    }

    private void handle(Upload complete) {
        enter(State.HANDLING);
        answer(complete, () -> handler.handle(complete.request(), peer));
    }

    private void answer(Upload request, Supplier<CompletableFuture<Response>> handling) {
        CompletableFuture<Response> answer;
        try {
            answer = handling.get();
        } catch (ServiceException malformedTarget) {
            answer = completedFuture(handler.refuse(request.outline(), malformedTarget.failure()));
        }
        var unused = answer.thenAccept(response -> onLoop(() -> send(request, response)));
    }

    private void onLoop(Runnable step) {
        if (channel.eventLoop().inEventLoop()) {
            step.run();
        } else {
            peer.loop().execute(step);
        }
    }

    private void send(Upload answered, Response response) {
        if (inflow != null) {
            answerEarly(answered, response);
            return;
        }
        if (response.bodyWriter() != null) {
            sendAsItIsWritten(answered, response);
            return;
        }

        // The answer to a read can be dropped when too many are waiting for slow clients. That of a write cannot,
        // but it is at most a few times its request, whose loan stays out until it is sent.
        int loan = answered.isRead() ? response.body().length() : 0;
        if (!downloads.tryBorrow(loan)) {
            send(answered, handler.refuse(answered.outline(), ServiceError.SERVER_BUSY.failure()));
            return;
        }
        enter(State.SENDING);
        boolean last = draining || !answered.keepsAlive();
        var unused = write(answered, response, last).addListener(sent -> {
            downloads.giveBack(loan);
            afterSending(!last && sent.isSuccess());
        });
    }

    private void sendAsItIsWritten(Upload answered, Response response) {
        try {
            streamWriters.execute(() -> {
                boolean whole = Outflow.send(channel, response);
                onLoop(() -> afterSending(whole && answered.keepsAlive()));
            });
            enter(State.STREAMING_OUT);
        } catch (RejectedExecutionException tooMany) {
            send(answered, handler.refuse(answered.outline(), ServiceError.SERVER_BUSY.failure()));
        }
    }

    private void afterSending(boolean reusable) {
        stopReceiving();
        if (reusable) {
            enter(State.IDLE);
        } else {
            close();
        }
        advance();
    }

    private void abandon(Upload refused, Failure failure) {
        answerEarly(refused, handler.refuse(refused.outline(), failure));
    }

    /**
     * Answers without reading the rest of the request, after which the connection cannot be used. Input is discarded for
     * a while, because closing with some unread would reset the connection and lose the answer.
     */
    private void answerEarly(Upload unread, Response response) {
        stopReceiving();
        var unused = write(unread, response, true).addListener(sent -> {
            var unusedShutdown =
                    peer.secure() ? channel.pipeline().get(SslHandler.class).closeOutbound() : channel.shutdownOutput();
            var unusedTimer = channel.eventLoop().schedule(this::close, LINGER_SECONDS, TimeUnit.SECONDS);
        });
        advance();
    }

    private ChannelFuture write(Upload request, Response response, boolean last) {
        response.header("Content-Length", Integer.toString(response.body().length()))
                .header("Connection", last ? "close" : null);
        return channel.writeAndFlush(encode(response, request.wantsBody()));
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

    /** Returns the loan for the current request, and takes no further one unless the caller says otherwise. */
    private void stopReceiving() {
        int loan = uploadLoan;
        breakInflow();
        inflow = null;
        upload = null;
        uploadLoan = 0;
        enter(State.CLOSING);
        uploads.giveBack(loan);
    }

    private void enter(State next) {
        state = next;
        seconds = 0;
    }

    private void tick() {
        seconds += TICK_SECONDS;
        if (seconds > state.secondsMax && state == State.AWAITING_MEMORY) {
            giveUpWaiting(ServiceError.SERVER_BUSY.failure());
        } else if (seconds > state.secondsMax) {
            close();
        }
    }

    private void close() {
        var unused = channel.close();
    }
}

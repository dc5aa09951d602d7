package io.tablerock.server.transport;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.Failure;
import io.tablerock.protocol.model.ServiceError;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves the requests of one connection, one at a time and in order. All of it runs on the connection's event loop.
 *
 * <p>Every byte that it holds is either on loan from a {@link MemoryBudget} or reported to its {@link Crowd}, which may
 * make it let go. No loan lasts while it waits for a client that has not been authenticated. What arrives while it cannot
 * go on waits in the {@link Inbox}, and the socket is then not read, which pushes back on the client.
 */
final class Connection extends ChannelInboundHandlerAdapter implements Crowd.Member, Outbox.Progress {
    /** Fired as a user event: finish the request under way, if any, and close. */
    static final Object DRAIN = new Object();

    /** After this many heads and pieces of bodies, the other connections of the loop get their turn. */
    private static final int MESSAGES_PER_TURN_MAX = 64;

    private static final Failure BUSY = ServiceError.SERVER_BUSY.failure();
    private static final Failure TOO_LONG = new Failure(
            ServiceError.INVALID_INPUT, "The request's URL is too long, or its headers too long or too many.", 0);
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

    private final SocketChannel channel;
    private final @Nullable MeteredTls tls;
    private final Shared shared;
    private final Crowd crowd;
    private final Peer peer;
    private final Inbox inbox;
    private final Outbox outbox;

    private State state = State.IDLE;
    private long stateBegan;
    /** Roughly how long the connection has been in its state. */
    private int seconds;

    /** The request under way, from its head until its answer is handed to the socket. */
    private @Nullable Upload upload;

    private @Nullable Inflow inflow;

    private int reportedBytes;

    /** Whether input is thrown away, which makes the request under way the last. */
    private boolean deaf;

    /** Whether the request under way is the last, by the wish of the client or the server. */
    private boolean draining;

    private boolean inputEnded;
    private boolean closed;
    /** Keeps a run of pipelined requests that are each answered at once from recursing. */
    private boolean advancing;

    private boolean awaitingTurn;

    Connection(SocketChannel channel, @Nullable MeteredTls tls, Shared shared, Crowd crowd) {
        this.channel = channel;
        this.tls = tls;
        this.shared = shared;
        this.crowd = crowd;
        this.peer = new Peer(channel.remoteAddress().getAddress(), tls != null, channel.eventLoop());
        this.inbox = new Inbox(channel);
        this.outbox = new Outbox(channel, shared, this);
        this.stateBegan = crowd.now();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (tls != null) {
            tls.gaveText();
        }
        if (deaf) {
            ReferenceCountUtil.release(message);
        } else {
            inbox.add((ByteBuf) message);
            advance();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (tls != null) {
            reportHeldBytes();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        draining |= event == DRAIN;
        inputEnded |= event instanceof ChannelInputShutdownEvent;
        advance();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // Resets and failed handshakes are the client's business.
        if (!(cause instanceof IOException || cause instanceof DecoderException)) {
            LOG.error("Closing a connection after an unexpected failure", cause);
        }
        close();
    }

    @Override
    public long waitingSince() {
        // A streamed body is being served however long ago it began, and to send it again costs the most.
        return state == State.STREAMING_IN ? Long.MAX_VALUE : stateBegan;
    }

    @Override
    public int heldBytes() {
        return reportedBytes;
    }

    @Override
    public boolean isBetweenRequests() {
        return state == State.IDLE || state == State.CLOSING;
    }

    @Override
    public void shed() {
        if (outbox.heldBytes() > 0 || isBetweenRequests() || (tls != null && tls.heldBytes() > 0)) {
            close();
        } else if (state == State.RECEIVING_HEAD) {
            abandon(begin(inbox.unfinishedHead()), BUSY);
        } else if (state == State.RECEIVING_BODY || state.awaitsMemory()) {
            abandon(requireNonNull(upload), BUSY);
        } else {
            stopListening();
            advance();
        }
    }

    @Override
    public void tick() {
        seconds += (int) TransportLimits.TICK.toSeconds();
        if (seconds > state.secondsMax && state.awaitsMemory()) {
            abandon(requireNonNull(upload), BUSY);
        } else if (seconds > state.secondsMax) {
            close();
        }
    }

    /** A request that is being handled keeps its loans until its answer comes, since it keeps its memory. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        crowd.leave(this);
        stopListening();
        if (upload != null && state != State.HANDLING && state != State.STREAMING_IN) {
            upload.release();
            upload = null;
            enter(State.CLOSING);
        }
        reportHeldBytes();
        var unused = channel.close();
    }

    @Override
    public void started(State sending) {
        upload = null;
        enter(sending);
    }

    @Override
    public void ended(boolean whole) {
        if (whole && deaf && !closed) {
            enter(State.CLOSING);
            var unused = tls == null ? channel.shutdownOutput() : tls.closeOutbound();
        } else if (whole && !draining) {
            enter(State.IDLE);
        } else {
            close();
        }
        advance();
    }

    /** Goes as far as the input and the state allow. Whatever changes either calls this. */
    private void advance() {
        if (advancing || closed) {
            return;
        }
        advancing = true;
        takeInput();
        advancing = false;

        if (state == State.IDLE && !awaitingTurn && !inbox.isEmpty()) {
            enter(State.RECEIVING_HEAD);
        }
        boolean wantsInput = deaf || inbox.isEmpty() || (takesInput() && !awaitingTurn);
        // Netty's epoll transport fails if it is asked to read again once the client has stopped sending.
        if (!closed && channel.config().isAutoRead() != wantsInput && !channel.isInputShutdown()) {
            channel.config().setAutoRead(wantsInput);
        }
        boolean starved = inputEnded && !awaitingTurn && (takesInput() || state == State.CLOSING);
        if (starved && inflow != null) {
            inflow.breakOff();
        } else if (starved || (draining && (state == State.IDLE || state == State.RECEIVING_HEAD))) {
            close();
        }
        reportHeldBytes();
    }

    private void takeInput() {
        for (int taken = 0; takesInput() && !awaitingTurn; taken++) {
            HttpObject next = inbox.peek();
            if (next == null) {
                return;
            } else if (taken == MESSAGES_PER_TURN_MAX) {
                awaitTurn();
            } else if (state == State.RECEIVING_BODY
                    && next instanceof HttpContent more
                    && requireNonNull(upload).needsLoanFor(more.content())) {
                screen(upload);
            } else {
                try {
                    accept(inbox.take());
                } finally {
                    ReferenceCountUtil.release(next);
                }
            }
        }
    }

    /** Scheduled, because a loop runs the tasks that it is simply given before it looks at its sockets again. */
    private void awaitTurn() {
        awaitingTurn = true;
        var unused = channel.eventLoop()
                .schedule(
                        () -> {
                            awaitingTurn = false;
                            advance();
                        },
                        0,
                        TimeUnit.SECONDS);
    }

    private boolean takesInput() {
        return !deaf && (state.awaitsInput() || (inflow != null && inflow.wantsMore()));
    }

    private void accept(HttpObject message) {
        Upload request = upload == null ? begin((HttpRequest) message) : upload;
        Throwable malformed = message.decoderResult().cause();
        if (malformed != null && inflow != null) {
            stopListening();
        } else if (malformed != null) {
            abandon(
                    request,
                    malformed instanceof TooLongFrameException ? TOO_LONG : ServiceError.INVALID_INPUT.failure());
        } else if (!(message instanceof HttpContent piece)) {
            awaitBody(request);
        } else if (inflow != null) {
            feed(inflow, piece);
        } else if (!request.append(piece.content())) {
            abandon(request, ServiceError.REQUEST_BODY_TOO_LARGE.failure());
        } else if (piece instanceof LastHttpContent) {
            enter(State.AWAITING_WORK_MEMORY);
            request.borrowForWork(crowd.lightWork(), shared.heavyWork(), this::resumeLater);
            resume();
        }
    }

    private Upload begin(HttpRequest head) {
        upload = new Upload(head, shared.handler(), peer);
        return upload;
    }

    private void awaitBody(Upload request) {
        if (request.handling.streamsBody()) {
            inflow = new Inflow(() -> onLoop(() -> invite(request)), () -> onLoop(this::advance));
            enter(State.STREAMING_IN);
            sendWhenReady(request, request.handling.answer(inflow));
        } else if (request.isTooLarge()) {
            abandon(request, ServiceError.REQUEST_BODY_TOO_LARGE.failure());
        } else {
            enter(State.RECEIVING_BODY);
            invite(request);
        }
    }

    private void invite(Upload request) {
        noteCredential(request);
        if (request.expectsContinue) {
            outbox.sendContinue();
        }
    }

    private void feed(Inflow body, HttpContent piece) {
        body.add(piece.content());
        if (piece instanceof LastHttpContent) {
            body.end();
            inflow = null;
            enter(State.HANDLING);
        }
    }

    private void screen(Upload large) {
        enter(State.AWAITING_BODY_MEMORY);
        var unused = large.handling
                .screen()
                .thenAccept(refusal -> onLoop(() -> {
                    if (state == State.AWAITING_BODY_MEMORY && refusal.isPresent()) {
                        abandon(large, refusal.get());
                    } else if (state == State.AWAITING_BODY_MEMORY) {
                        noteCredential(large);
                        large.borrowForBody(shared.uploads(), this::resumeLater);
                        resume();
                    }
                }));
    }

    /** Never at once: another connection is returning a loan, and may be in the middle of anything. */
    private void resumeLater() {
        peer.loop().execute(this::resume);
    }

    /** Goes on with the request if the memory that it awaits has come. */
    private void resume() {
        Upload request = upload;
        if (state == State.AWAITING_BODY_MEMORY && requireNonNull(request).hasMemoryForBody()) {
            enter(State.RECEIVING_BODY);
        } else if (state == State.AWAITING_WORK_MEMORY
                && requireNonNull(request).hasMemoryForWork()) {
            enter(State.HANDLING);
            sendWhenReady(request, request.handling.answer(request.body()));
        }
        advance();
    }

    /** Answers without reading the rest of the request, after which the connection cannot be used. */
    private void abandon(Upload request, Failure failure) {
        stopListening();
        request.release();
        enter(State.HANDLING);
        sendWhenReady(request, request.handling.refuse(failure));
        advance();
    }

    private void sendWhenReady(Upload request, CompletableFuture<Response> answer) {
        noteCredential(request);
        var unused = answer.thenAccept(response ->
                shared.handover().pass(response.body().array().length, this::onLoop, () -> send(request, response)));
    }

    private void noteCredential(Upload request) {
        if (request.handling.isAuthenticated()) {
            crowd.recognize(this);
        }
    }

    private void send(Upload request, Response response) {
        noteCredential(request);
        if (inflow != null) {
            stopListening();
        }
        draining |= !request.keepsAlive;
        if (!outbox.trySend(request, response, deaf || draining)) {
            sendWhenReady(request, request.handling.refuse(BUSY));
        }
        advance();
    }

    private void stopListening() {
        deaf = true;
        inbox.clear();
        if (inflow != null) {
            inflow.breakOff();
            inflow = null;
        }
    }

    private void reportHeldBytes() {
        int before = reportedBytes;
        reportedBytes = closed
                ? 0
                : inbox.heldBytes()
                        + (tls == null ? 0 : tls.heldBytes())
                        + (upload == null ? 0 : upload.heldBytes())
                        + outbox.heldBytes();
        crowd.hold(reportedBytes - before);
    }

    private void onLoop(Runnable step) {
        if (channel.eventLoop().inEventLoop()) {
            step.run();
        } else {
            peer.loop().execute(step);
        }
    }

    private void enter(State next) {
        state = next;
        stateBegan = crowd.now();
        seconds = 0;
    }
}

package io.tablerock.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.LastHttpContent;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Sends calls over many connections from one thread, each waiting for its answer before the next, and checks them. */
final class Driver implements AutoCloseable {
    /** Every status is checked, but only one body in this many: reading them all would measure the driver. */
    private static final int BODY_CHECK_INTERVAL = 16;

    /** A batch has this status even when it fails, so its body is always read. */
    private static final int BATCH_STATUS = 202;

    private static final Duration UNLIMITED = Duration.ofHours(2);
    /** How long a peer may take over the calls that it still holds when the time is up. */
    private static final Duration GRACE = Duration.ofMinutes(2);

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, EpollIoHandler.newFactory());

    /** Throws {@link Call.WrongAnswer} at the first wrong answer. */
    Measurement run(Peer peer, int connections, IntFunction<Script> scripts, Duration limit) {
        return start(peer, connections, scripts, limit).join();
    }

    Measurement runToEnd(Peer peer, int connections, IntFunction<Script> scripts) {
        return run(peer, connections, scripts, UNLIMITED);
    }

    Measurement send(Peer peer, Call call) {
        return runToEnd(peer, 1, Script.each(1, index -> call));
    }

    CompletableFuture<Measurement> start(Peer peer, int connections, IntFunction<Script> scripts, Duration limit) {
        Histogram latencies = new Histogram(3);
        List<Session> sessions = IntStream.range(0, connections)
                .mapToObj(index -> connect(peer, new Session(scripts.apply(index), latencies)))
                .toList();
        long startNanos = System.nanoTime();
        loop.execute(() -> sessions.forEach(session -> session.begin(startNanos + limit.toNanos())));
        return CompletableFuture.allOf(
                        sessions.stream().map(session -> session.done).toArray(CompletableFuture[]::new))
                .orTimeout(limit.plus(GRACE).toSeconds(), TimeUnit.SECONDS)
                .thenApply(unused -> Measurement.of(latencies, System.nanoTime() - startNanos));
    }

    @Override
    public void close() {
        var unused = loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }

    private Session connect(Peer peer, Session session) {
        var unused = new Bootstrap()
                .group(loop)
                .channel(EpollSocketChannel.class)
                .option(ChannelOption.RECVBUF_ALLOCATOR, new AdaptiveRecvByteBufAllocator(512, 2048, 512 << 10))
                .handler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        peer.tls().ifPresent(tls -> channel.pipeline().addLast(tls.newHandler(channel.alloc())));
                        channel.pipeline()
                                .addLast(
                                        new HttpResponseDecoder(new HttpDecoderConfig()
                                                .setMaxChunkSize(1 << 20)
                                                .setHeadersFactory(DefaultHttpHeadersFactory.headersFactory()
                                                        .withValidation(false))),
                                        session);
                    }
                })
                .connect(InetAddress.getLoopbackAddress(), peer.port())
                .syncUninterruptibly();
        return session;
    }

    private static final class Session extends SimpleChannelInboundHandler<HttpObject> {
        private final Script script;
        private final Histogram latencies;
        private final CompletableFuture<Void> done = new CompletableFuture<>();
        private @Nullable Channel channel;
        private @Nullable Call call;
        private @Nullable StringBuilder body;
        private long endNanos;
        private long sentNanos;
        private int status;
        private String etag = "";

        Session(Script script, Histogram latencies) {
            this.script = script;
            this.latencies = latencies;
        }

        void begin(long end) {
            endNanos = end;
            sendNext();
        }

        @Override
        public void handlerAdded(ChannelHandlerContext context) {
            channel = context.channel();
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
            Call answered = requireNonNull(call);
            if (message instanceof HttpResponse head) {
                status = head.status().code();
                etag = head.headers().get(HttpHeaderNames.ETAG, "");
                body = status != answered.status()
                                || status == BATCH_STATUS
                                || latencies.getTotalCount() % BODY_CHECK_INTERVAL == 0
                        ? new StringBuilder()
                        : null;
            }
            if (message instanceof HttpContent content && body != null) {
                body.append(content.content().toString(ISO_8859_1));
            }
            if (message instanceof LastHttpContent) {
                latencies.recordValue((System.nanoTime() - sentNanos) / 1000);
                answered.check(status, body == null ? null : body.toString());
                sendNext();
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            done.completeExceptionally(cause);
            var unused = context.close();
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            done.completeExceptionally(new Call.WrongAnswer("the server closed a connection"));
        }

        private void sendNext() {
            Channel connection = requireNonNull(channel);
            call = System.nanoTime() < endNanos ? script.next(etag) : null;
            if (call == null) {
                done.complete(null);
                var unused = connection.close();
                return;
            }
            ByteBuf request = connection
                    .alloc()
                    .ioBuffer(call.request().length())
                    .writeBytes(call.request().getBytes(ISO_8859_1));
            sentNanos = System.nanoTime();
            var unused = connection.writeAndFlush(request, connection.voidPromise());
        }
    }
}

package io.tablerock.server.transport;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.ChannelGroupFuture;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.ssl.SslContext;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.tablerock.engine.store.Workers;
import io.tablerock.protocol.model.Limits;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Accepts connections on one address, and hands their requests to a handler. */
public final class HttpListener implements AutoCloseable {
    /** Each loop keeps buffers of its own, and this many already outrun the one thread that commits. */
    private static final int LOOPS_MAX = 8;

    private static final int CONNECTIONS_MAX = 16 * 1024;
    /** Longer than a page may take, and shorter than the ten seconds after which Docker kills. */
    private static final int DRAIN_SECONDS = 7;

    private static final int STREAMED_RESPONSES_MAX = 4;

    private final ExecutorService streamWriters = Workers.unqueued("stream", STREAMED_RESPONSES_MAX);
    private final EventLoopGroup loops;
    private final ChannelGroup connections;
    private final Channel listener;
    private final CompletableFuture<RequestHandler> handler = new CompletableFuture<>();

    /**
     * Binds at once, but accepts nothing until {@link #serve}. Throws {@link IllegalArgumentException} if the address or
     * the TLS files cannot be used.
     *
     * @param bufferBytes what unread responses may take at once; request bodies get a part of that again
     */
    public HttpListener(InetSocketAddress address, @Nullable TlsConfig tls, long bufferBytes) {
        SslContext ssl = tls == null ? null : tls.load();
        Transport transport = Transport.best();

        loops = new MultiThreadIoEventLoopGroup(
                Math.min(LOOPS_MAX, Runtime.getRuntime().availableProcessors()),
                new DefaultThreadFactory("tablerock-loop", true),
                transport.io());
        connections = new DefaultChannelGroup(loops.next());
        MemoryBudget uploads =
                new MemoryBudget(bufferBytes / 4); // A body takes several times its size while it is parsed.
        MemoryBudget downloads = new MemoryBudget(bufferBytes);
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channelFactory(transport.listeners())
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        if (connections.size() >= CONNECTIONS_MAX) {
                            var unused = channel.close();
                            return;
                        }
                        connections.add(channel);
                        if (ssl != null) {
                            channel.pipeline().addLast(ssl.newHandler(channel.alloc()));
                        }
                        channel.pipeline()
                                .addLast(
                                        newDecoder(),
                                        new Connection(
                                                channel,
                                                ssl != null,
                                                handler.join(),
                                                uploads,
                                                downloads,
                                                streamWriters));
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            stopLoops();
            String reason = String.valueOf(bound.cause().getMessage());
            throw new IllegalArgumentException(
                    "cannot listen on " + NetUtil.toSocketAddressString(address) + ": "
                            + reason.substring(reason.lastIndexOf(':') + 1).strip(),
                    bound.cause());
        }
        listener = bound.channel();
    }

    public void serve(RequestHandler requestHandler) {
        handler.complete(requestHandler);
        listener.config().setAutoRead(true);
    }

    public int port() {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    /** Stops accepting, and gives the requests under way a few seconds to be answered. */
    @Override
    public void close() {
        var unused = listener.close().awaitUninterruptibly();
        ChannelGroupFuture allClosed = connections.newCloseFuture();
        connections.forEach(connection -> connection.pipeline().fireUserEventTriggered(Connection.DRAIN));
        allClosed.awaitUninterruptibly(DRAIN_SECONDS, TimeUnit.SECONDS);
        stopLoops();
    }

    private void stopLoops() {
        streamWriters.shutdownNow();
        var unused = loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private static HttpRequestDecoder newDecoder() {
        return new HttpRequestDecoder(new HttpDecoderConfig()
                .setMaxInitialLineLength(Limits.REQUEST_LINE_BYTES_MAX)
                .setMaxHeaderSize(Limits.HEADER_BYTES_MAX)
                .setMaxChunkSize(Limits.BODY_BYTES_MAX));
    }
}

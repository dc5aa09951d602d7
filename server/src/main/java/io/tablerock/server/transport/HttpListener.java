package io.tablerock.server.transport;

import static java.util.Objects.requireNonNull;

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
import io.netty.handler.ssl.SslContext;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import io.tablerock.engine.store.Workers;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Accepts connections on one address, and hands their requests to a handler. */
public final class HttpListener implements AutoCloseable {

    /** Longer than a page may take, and shorter than the ten seconds after which Docker kills. */
    private static final int DRAIN_SECONDS = 7;

    private static final int STREAMED_RESPONSES_MAX = 4;

    private final ExecutorService streamWriters = Workers.unqueued("stream", STREAMED_RESPONSES_MAX);
    private final EventLoopGroup loops;
    private final ChannelGroup connections;
    private final Channel listener;
    private final TransportLimits limits;
    private final @Nullable SslContext ssl;
    private final Map<EventExecutor, Crowd> crowds = new HashMap<>();
    private final CompletableFuture<Shared> shared = new CompletableFuture<>();

    /**
     * Binds at once, but accepts nothing until {@link #serve}. Throws {@link IllegalArgumentException} if the address or
     * the TLS files cannot be used.
     */
    public HttpListener(InetSocketAddress address, @Nullable TlsConfig tls, TransportLimits limits) {
        this.limits = limits;
        ssl = tls == null ? null : tls.load();
        Transport transport = Transport.best();

        loops = new MultiThreadIoEventLoopGroup(
                limits.loops(), new DefaultThreadFactory("tablerock-loop", true), transport.io());
        connections = new DefaultChannelGroup(loops.next());
        for (EventExecutor loop : loops) {
            crowds.put(loop, new Crowd(limits));
        }
        Doorway doorway = new Doorway();
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channelFactory(transport.listeners())
                .option(ChannelOption.AUTO_READ, false)
                .handler(doorway)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        doorway.passed(channel);
                        admit(channel);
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
        shared.complete(new Shared(
                requestHandler,
                new MemoryBudget(limits.requestBytes()),
                new MemoryBudget(limits.requestBytes()),
                new Handover(limits.requestBytes()),
                new MemoryBudget(limits.responseBytes()),
                streamWriters));
        long tickMillis = limits.tick().toMillis();
        crowds.forEach((loop, crowd) -> {
            var unused = loop.scheduleWithFixedDelay(crowd::tick, tickMillis, tickMillis, TimeUnit.MILLISECONDS);
        });
        listener.config().setAutoRead(true);
    }

    public int connections() {
        return connections.size();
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

    private void admit(SocketChannel channel) {
        MeteredTls tls = ssl == null ? null : new MeteredTls(ssl.newEngine(channel.alloc()));
        Crowd crowd = requireNonNull(crowds.get(channel.eventLoop()));
        Connection connection = new Connection(channel, tls, shared.join(), crowd);
        if (tls != null) {
            channel.pipeline().addLast(tls);
        }
        channel.pipeline().addLast(connection);
        connections.add(channel);
        crowd.join(connection);
    }
}

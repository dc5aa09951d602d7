package io.tablerock.server.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Keeps the accepting loop from running ahead of the others. A connection that no {@link Crowd} has seen yet is under no
 * bound, so only a few may be in that state; the rest wait in the kernel.
 */
final class Doorway extends ChannelInboundHandlerAdapter {
    private static final int WAITING_MAX = 32;

    private final AtomicInteger waiting = new AtomicInteger();

    @Override
    public void channelRead(ChannelHandlerContext context, Object accepted) {
        if (waiting.incrementAndGet() >= WAITING_MAX) {
            context.channel().config().setAutoRead(false);
        }
        context.fireChannelRead(accepted);
    }

    /** Called from a connection's own loop, once that has taken it. */
    void passed(Channel connection) {
        if (waiting.getAndDecrement() >= WAITING_MAX) {
            Channel listener = connection.parent();
            listener.eventLoop().execute(() -> listener.config().setAutoRead(waiting.get() < WAITING_MAX));
        }
    }
}

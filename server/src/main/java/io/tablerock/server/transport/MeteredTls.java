package io.tablerock.server.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.ssl.SslHandler;
import javax.net.ssl.SSLEngine;

/** TLS that tells how much memory it holds for a client that has sent only a part of a record or of a handshake. */
final class MeteredTls extends SslHandler {
    /** The JDK's state of a handshake that is under way. */
    private static final int HANDSHAKE_BYTES = 16 << 10;

    /** The engine gathers the records of a handshake message out of sight, so all that gave no text may be there. */
    private int bytesSinceText;

    MeteredTls(SSLEngine engine) {
        super(engine);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        bytesSinceText = (int) Math.min(1L << 30, (long) bytesSinceText + ((ByteBuf) message).readableBytes());
        super.channelRead(context, message);
    }

    /** To be called whenever it has passed on some plain text. */
    void gaveText() {
        bytesSinceText = 0;
    }

    int heldBytes() {
        int handshake = bytesSinceText == 0 || handshakeFuture().isDone() ? 0 : HANDSHAKE_BYTES;
        return handshake
                + bytesSinceText
                + (actualReadableBytes() == 0 ? 0 : internalBuffer().capacity());
    }
}

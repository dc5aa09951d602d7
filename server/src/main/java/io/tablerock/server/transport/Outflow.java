package io.tablerock.server.transport;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ByteWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends a response in HTTP chunks, from a thread that waits for the client. It holds two chunks at most. */
final class Outflow extends OutputStream {
    private static final int PATIENCE_SECONDS = 60;
    private static final Logger LOG = LoggerFactory.getLogger(Outflow.class);

    private final Channel channel;
    private ChannelFuture lastWrite;

    private Outflow(Channel channel) {
        this.channel = channel;
        this.lastWrite = channel.newSucceededFuture();
    }

    /** Blocks, and returns whether all was sent. If not, closing the connection tells the client that it was cut off. */
    static boolean send(Channel channel, Response response) {
        try {
            Outflow out = new Outflow(channel);
            ByteWriter head = new ByteWriter(640);
            response.header("Transfer-Encoding", "chunked").writeHead(head);
            out.send(Unpooled.wrappedBuffer(head.array(), 0, head.length()));
            requireNonNull(response.bodyWriter()).accept(out);
            out.sendChunk(new byte[0], 0, 0);
            out.awaitLastWrite();
            return true;
        } catch (IOException | UncheckedIOException clientGone) {
            return false;
        } catch (RuntimeException failure) {
            LOG.error("A streamed response failed", failure);
            return false;
        }
    }

    @Override
    public void write(int singleByte) throws IOException {
        sendChunk(new byte[] {(byte) singleByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (length > 0) {
            sendChunk(bytes, offset, length);
        }
    }

    private void sendChunk(byte[] bytes, int offset, int length) throws IOException {
        ByteWriter chunk = new ByteWriter(length + 12)
                .latin1(Integer.toHexString(length))
                .put('\r', '\n')
                .put(bytes, offset, offset + length)
                .put('\r', '\n');
        send(Unpooled.wrappedBuffer(chunk.array(), 0, chunk.length()));
    }

    private void send(ByteBuf bytes) throws IOException {
        awaitLastWrite();
        lastWrite = channel.writeAndFlush(bytes);
    }

    private void awaitLastWrite() throws IOException {
        try {
            if (!lastWrite.await(PATIENCE_SECONDS, TimeUnit.SECONDS) || !lastWrite.isSuccess()) {
                throw new IOException("the client stopped reading");
            }
        } catch (InterruptedException stopping) {
            throw new InterruptedIOException();
        }
    }
}

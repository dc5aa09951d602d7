package io.tablerock.server.transport;

import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * A request body on its way from an event loop, which adds to it, to one thread that reads it and may block. It holds a
 * few pieces at most, and none before the first read.
 */
@SuppressWarnings("ReferenceEquality") // Two markers are told from data by identity.
final class Inflow extends InputStream {
    private static final int PIECES_MAX = 8;
    private static final int PATIENCE_SECONDS = 60;
    private static final ByteBuffer END = ByteBuffer.allocate(0);
    private static final ByteBuffer BROKEN = ByteBuffer.allocate(0);

    private final BlockingQueue<ByteBuffer> pieces = new LinkedBlockingQueue<>();
    private final Runnable onFirstRead;
    private final Runnable onHunger;
    private volatile boolean started;
    private volatile boolean broken;
    private ByteBuffer current = ByteBuffer.allocate(0);

    /** Both callbacks run on the reading thread. {@code onHunger} says that {@link #wantsMore} may have become true. */
    Inflow(Runnable onFirstRead, Runnable onHunger) {
        this.onFirstRead = onFirstRead;
        this.onHunger = onHunger;
    }

    boolean wantsMore() {
        return started && !broken && pieces.size() < PIECES_MAX;
    }

    void add(ByteBuf content) {
        pieces.add(ByteBuffer.wrap(ByteBufUtil.getBytes(content)));
    }

    void end() {
        pieces.add(END);
    }

    /** The rest will never come, which the reader learns as an {@link IOException}. */
    void breakOff() {
        broken = true;
        pieces.add(BROKEN);
    }

    @Override
    public int read() throws IOException {
        return fill() ? current.get() & 0xff : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length > 0 && !fill()) {
            return -1;
        }
        int count = Math.min(length, current.remaining());
        current.get(target, offset, count);
        return count;
    }

    /** False at the end. */
    private boolean fill() throws IOException {
        if (!started) {
            started = true;
            onFirstRead.run();
        }
        while (!current.hasRemaining() && current != END) {
            if (current == BROKEN) {
                throw new IOException("the client stopped sending");
            }
            if (pieces.size() <= 1) {
                onHunger.run();
            }
            try {
                current = requireNonNullElse(pieces.poll(PATIENCE_SECONDS, TimeUnit.SECONDS), BROKEN);
            } catch (InterruptedException stopping) {
                throw new InterruptedIOException();
            }
        }
        return current != END;
    }
}

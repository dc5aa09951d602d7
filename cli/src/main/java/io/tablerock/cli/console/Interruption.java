package io.tablerock.cli.console;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** While it is open, Ctrl-C or SIGTERM asks the work to stop, and the JVM waits for it to say what it has done. */
public final class Interruption implements AutoCloseable {
    private static final int WAIT_SECONDS_MAX = 15;

    private final CountDownLatch closed = new CountDownLatch(1);

    public Interruption(Runnable stop) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (closed.getCount() > 0) {
                stop.run();
                awaitClose();
            }
        }));
    }

    @Override
    public void close() {
        closed.countDown();
    }

    private void awaitClose() {
        try {
            closed.await(WAIT_SECONDS_MAX, TimeUnit.SECONDS);
        } catch (InterruptedException hurried) {
            Thread.currentThread().interrupt();
        }
    }
}

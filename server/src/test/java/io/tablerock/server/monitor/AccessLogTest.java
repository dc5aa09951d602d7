package io.tablerock.server.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AccessLogTest {
    private static final FinishedRequest REQUEST = new FinishedRequest(
            0, "id", null, InetAddress.getLoopbackAddress(), null, "GET", "/", "Unknown", 400, null, 1);

    @Test
    void aStuckFileHoldsUpNobodyAndEachLineIsWrittenOrCounted() {
        CompletableFuture<Void> unstuck = new CompletableFuture<>();
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        AccessLog log = new AccessLog(new OutputStream() {
            @Override
            public void write(int singleByte) {
                unstuck.join();
                written.write(singleByte);
            }
        });

        IntStream.range(0, 20_000).forEach(i -> log.finished(REQUEST));
        long lost = log.linesLost();
        unstuck.complete(null);
        while (written.toString(UTF_8).lines().count() + lost < 20_000) {
            LockSupport.parkNanos(10_000_000);
        }
        log.close();

        assertThat(lost).isBetween(1L, 20_000L - 8192);
        assertThat(written.toString(UTF_8)).hasLineCount((int) (20_000 - lost));
    }
}

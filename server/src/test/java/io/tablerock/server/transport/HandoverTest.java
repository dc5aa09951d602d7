package io.tablerock.server.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class HandoverTest {
    private final Handover handover = new Handover(1 << 20);
    private final BlockingQueue<Runnable> loop = new LinkedBlockingQueue<>();

    @Test
    void aRendererWaitsUntilTheLoopHasTakenWhatCameBefore() throws InterruptedException {
        handover.pass(4 << 20, loop::add, () -> {});
        Thread renderer = new Thread(() -> handover.pass(100_000, loop::add, () -> {}));
        renderer.start();
        while (renderer.isAlive() && renderer.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        assertThat(loop).hasSize(1);

        handover.pass(100, loop::add, () -> {});
        loop.take().run();
        renderer.join();

        assertThat(loop).hasSize(2);
    }
}

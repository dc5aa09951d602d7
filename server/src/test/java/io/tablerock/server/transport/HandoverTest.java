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
    void pastTheBoundARendererWaitsForItsOwnAnswerToBeTaken() throws InterruptedException {
        handover.pass(1 << 20, task -> {}, () -> {});
        Thread renderer = new Thread(() -> handover.pass(100_000, loop::add, () -> {}));
        renderer.start();
        Runnable answer = loop.take();
        while (renderer.isAlive() && renderer.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        assertThat(renderer.isAlive()).isTrue();

        answer.run();
        renderer.join();
    }
}

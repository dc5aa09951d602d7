package io.tablerock.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class BackoffTest {

    @Test
    void slowAttemptsUseUpThePatienceAsWaitsDo() throws InterruptedException {
        Backoff backoff = new Backoff(Duration.ofMillis(100));

        assertThat(backoff.pause()).isTrue();
        Thread.sleep(150);

        assertThat(backoff.pause()).isFalse();
    }
}

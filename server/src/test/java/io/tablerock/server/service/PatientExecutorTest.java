package io.tablerock.server.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PatientExecutorTest {
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aTaskThatAFullPoolRefusesRunsOnceThereIsRoom() {
        AtomicInteger offers = new AtomicInteger();
        Executor fullAtFirst = task -> {
            if (offers.incrementAndGet() < 3) {
                throw new RejectedExecutionException();
            }
            task.run();
        };
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        try {
            var ran = CompletableFuture.supplyAsync(offers::get, new PatientExecutor(fullAtFirst, timer));

            assertThat(ran.join()).isEqualTo(3);
        } finally {
            timer.shutdownNow();
        }
    }
}

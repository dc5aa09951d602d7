package io.tablerock.engine.store;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Thread pools whose threads start on demand, end after an idle minute, carry a name and never keep the JVM alive. */
public final class Workers {
    private Workers() {}

    /** A pool that throws {@link RejectedExecutionException} once {@code queuedMax} tasks wait. */
    public static ExecutorService bounded(String name, int threads, int queuedMax) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads, threads, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(queuedMax), named(name));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    /** A pool for long tasks, which throws {@link RejectedExecutionException} while all of its threads are taken. */
    public static ExecutorService unqueued(String name, int threads) {
        return new ThreadPoolExecutor(0, threads, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), named(name));
    }

    public static ThreadFactory named(String name) {
        AtomicInteger count = new AtomicInteger();
        return task -> {
            Thread thread = new Thread(task, "tablerock-" + name + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }
}

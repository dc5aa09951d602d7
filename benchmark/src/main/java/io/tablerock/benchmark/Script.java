package io.tablerock.benchmark;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one connection sends. */
@FunctionalInterface
interface Script {
    /** The next call, given the ETag of the last answer (empty if it had none); or null to stop. */
    @Nullable
    Call next(String etag);

    /** One call for each index below {@code count}, shared out among the connections. */
    static IntFunction<Script> each(long count, LongFunction<Call> call) {
        AtomicLong next = new AtomicLong();
        return connection -> etag -> {
            long index = next.getAndIncrement();
            return index < count ? call.apply(index) : null;
        };
    }

    static IntFunction<Script> forever(Supplier<Call> call) {
        return connection -> etag -> call.get();
    }
}

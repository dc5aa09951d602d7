package io.tablerock.server.console;

import io.tablerock.protocol.model.Ticks;
import io.tablerock.server.monitor.FinishedRequest;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/** A ring of requests, in which the newest takes the place of the oldest. Safe from any thread, with no lock. */
final class LatestRequests {
    private static final int KEPT = 64;

    private final AtomicReferenceArray<FinishedRequest> ring = new AtomicReferenceArray<>(KEPT);
    private final AtomicLong added = new AtomicLong();

    void add(FinishedRequest request) {
        ring.lazySet((int) (added.getAndIncrement() % KEPT), request);
    }

    List<Activity.Request> newestFirst() {
        long end = added.get();
        return IntStream.rangeClosed(1, KEPT)
                .mapToObj(age -> ring.get(Math.floorMod(end - age, KEPT)))
                .filter(Objects::nonNull)
                .map(request -> new Activity.Request(
                        Ticks.formatInFull(request.time()),
                        request.method(),
                        request.path(),
                        request.operation(),
                        request.status(),
                        request.errorCode(),
                        request.nanos() / 1e6))
                .toList();
    }
}

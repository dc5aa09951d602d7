package io.tablerock.server.console;

import io.tablerock.server.monitor.FinishedRequest;
import io.tablerock.server.monitor.OperationNames;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One account's latest requests, and a tally for each of its latest seconds. Safe from any thread, with no lock. */
final class AccountTraffic {
    private static final int REPORTED_SECONDS = 120;

    /** By the second, modulo their number. There are spare ones for the seconds that pass during a report. */
    private final AtomicReferenceArray<SecondTally> tallies = new AtomicReferenceArray<>(REPORTED_SECONDS + 8);

    private final LatestRequests requests = new LatestRequests();
    private final LatestRequests failures = new LatestRequests();
    private volatile long reportedSecond;

    void add(FinishedRequest request, long second) {
        boolean failed = request.errorCode() != null;
        // One import or restore would flatten the chart of everything else.
        if (!request.operation().equals(OperationNames.ADMIN)) {
            tallyOf(second).add(request.nanos(), failed);
        }
        requests.add(request);
        if (failed) {
            failures.add(request);
        }
    }

    /** When somebody last asked for a report, or 0. */
    long reportedSecond() {
        return reportedSecond;
    }

    Activity.Report report(long now) {
        reportedSecond = now;
        List<Activity.Second> seconds = LongStream.range(now - REPORTED_SECONDS, now)
                .mapToObj(second -> orEmpty(tallies.get(slotOf(second)), second).summary())
                .toList();
        return new Activity.Report(seconds, requests.newestFirst(), failures.newestFirst());
    }

    private SecondTally tallyOf(long second) {
        int slot = slotOf(second);
        SecondTally tally = tallies.get(slot);
        return tally != null && tally.second() == second
                ? tally
                : tallies.updateAndGet(slot, present -> orEmpty(present, second));
    }

    private int slotOf(long second) {
        return Math.floorMod(second, tallies.length());
    }

    private static SecondTally orEmpty(@Nullable SecondTally tally, long second) {
        return tally != null && tally.second() == second ? tally : new SecondTally(second);
    }
}

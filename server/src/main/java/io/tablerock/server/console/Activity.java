package io.tablerock.server.console;

import io.tablerock.server.monitor.FinishedRequest;
import io.tablerock.server.monitor.RequestObserver;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The latest traffic of each account, in bounded memory. Safe from any thread; taking note of a request takes no lock. */
public final class Activity implements RequestObserver {
    /** Beyond this many, an account is followed only from the time that somebody asks about it. */
    private static final int ACCOUNTS_MAX = 64;

    /** What an account has been asked lately.
     *
     * @param seconds the last two minutes, oldest first, up to the last whole second
     * @param requests newest first
     * @param failures newest first. They are kept apart, so that a busy account's successes do not push them out
     */
    public record Report(List<Second> seconds, List<Request> requests, List<Request> failures) {}

    /** The requests that were answered in one second. The latencies are up to a quarter too high, and 0 if there were none. */
    public record Second(long epochSecond, int requests, int failures, double medianMillis, double p99Millis) {}

    /** The path has no query, where a signature would be. */
    public record Request(
            String time,
            String method,
            String path,
            String operation,
            int status,
            @Nullable String errorCode,
            double millis) {}

    private final InstantSource clock;
    private final Map<String, AccountTraffic> byAccount = new ConcurrentHashMap<>();

    Activity(InstantSource clock) {
        this.clock = clock;
    }

    @Override
    public void finished(FinishedRequest request) {
        String account = request.account();
        if (account == null || WebConsole.isBrowsing(request.method(), request.clientRequestId())) {
            return;
        }
        AccountTraffic traffic = byAccount.get(account);
        if (traffic == null && byAccount.size() < ACCOUNTS_MAX) {
            traffic = follow(account);
        }
        if (traffic != null) {
            traffic.add(request, second());
        }
    }

    public synchronized Report of(String account) {
        if (!byAccount.containsKey(account) && byAccount.size() >= ACCOUNTS_MAX) {
            byAccount.entrySet().stream()
                    .min(Comparator.comparingLong(entry -> entry.getValue().reportedSecond()))
                    .ifPresent(leastWatched -> byAccount.remove(leastWatched.getKey()));
        }
        return follow(account).report(second());
    }

    private AccountTraffic follow(String account) {
        return byAccount.computeIfAbsent(account, absent -> new AccountTraffic());
    }

    private long second() {
        return clock.millis() / 1000;
    }
}

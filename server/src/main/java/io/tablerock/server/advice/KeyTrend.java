package io.tablerock.server.advice;

import io.tablerock.protocol.model.EntityKey;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Notices that the new keys of a table only rise, or only fall. Not thread-safe. */
final class KeyTrend {
    /** Concurrent writers arrive a little out of order, so a key is compared with those of at least this many writes ago. */
    private static final int LAG_WRITES = 32;

    private static final int JUDGED_WRITES_MIN = 32;

    /** The least and the greatest key up to some moment. */
    private record Extent(EntityKey least, EntityKey greatest) {
        Extent with(EntityKey key) {
            return key.compareTo(least) < 0
                    ? new Extent(key, greatest)
                    : key.compareTo(greatest) > 0 ? new Extent(least, key) : this;
        }
    }

    private @Nullable Extent latest;
    private @Nullable Extent recent;
    private @Nullable Extent settled;
    private long writes;
    private long judged;
    private long above;
    private long below;

    void add(EntityKey key) {
        if (settled != null) {
            judged++;
            above += key.compareTo(settled.greatest) > 0 ? 1 : 0;
            below += key.compareTo(settled.least) < 0 ? 1 : 0;
        }
        latest = latest == null ? new Extent(key, key) : latest.with(key);
        if (++writes % LAG_WRITES == 0) {
            settled = recent;
            recent = latest;
        }
    }

    Optional<Finding> finding(String table) {
        long percent = 100 * Math.max(above, below) / Math.max(1, judged);
        return judged < JUDGED_WRITES_MIN || percent < 90
                ? Optional.empty()
                : Optional.of(new Finding(
                        Finding.Kind.APPEND_ONLY,
                        table,
                        "",
                        writes,
                        percent + "% of inserts had a key " + (above > below ? "after" : "before")
                                + " all earlier ones."));
    }
}

package io.tablerock.engine.query;

import io.tablerock.protocol.model.Limits;
import java.time.Duration;

/** Where a page ends, besides at its row count, and how many cores may work on it. */
public record PageLimits(Duration time, int bytes, int cores) {
    public static final PageLimits DEFAULT = new PageLimits(Limits.PAGE_TIME_MAX, Limits.PAGE_BYTES_MAX);

    public PageLimits(Duration time, int bytes) {
        this(time, bytes, Runtime.getRuntime().availableProcessors());
    }
}

package io.tablerock.engine.query;

import io.tablerock.protocol.model.Limits;
import java.time.Duration;

/** Where a page ends, besides at its row count. */
public record PageLimits(Duration time, int bytes) {
    public static final PageLimits DEFAULT = new PageLimits(Limits.PAGE_TIME_MAX, Limits.PAGE_BYTES_MAX);
}

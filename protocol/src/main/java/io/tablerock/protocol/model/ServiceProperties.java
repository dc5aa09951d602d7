package io.tablerock.protocol.model;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of an account. Only {@code cors} changes behaviour; the rest are kept for clients to read back. */
public record ServiceProperties(Logging logging, Metrics hourMetrics, Metrics minuteMetrics, List<CorsRule> cors) {
    public static final ServiceProperties DEFAULT = new ServiceProperties(
            new Logging("1.0", false, false, false, 0),
            new Metrics("1.0", false, false, 0),
            new Metrics("1.0", false, false, 0),
            List.of());

    /** A {@code retentionDays} of 0 means that retention is off. */
    public record Logging(String version, boolean read, boolean write, boolean delete, int retentionDays) {}

    /** A {@code retentionDays} of 0 means that retention is off. */
    public record Metrics(String version, boolean enabled, boolean includeApis, int retentionDays) {}

    /** A change in which each section that is null keeps its value. */
    public record Update(
            @Nullable Logging logging,
            @Nullable Metrics hourMetrics,
            @Nullable Metrics minuteMetrics,
            @Nullable List<CorsRule> cors) {
        public ServiceProperties applyTo(ServiceProperties old) {
            return new ServiceProperties(
                    requireNonNullElse(logging, old.logging),
                    requireNonNullElse(hourMetrics, old.hourMetrics),
                    requireNonNullElse(minuteMetrics, old.minuteMetrics),
                    requireNonNullElse(cors, old.cors));
        }
    }
}

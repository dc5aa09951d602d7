package io.tablerock.protocol.model;

import org.jspecify.annotations.Nullable;

/** A stored access policy: terms, any of them optional, that a table SAS takes on by naming its id. Times are ticks. */
public record AccessPolicy(
        String id,
        @Nullable Long start,
        @Nullable Long expiry,
        @Nullable String permissions) {}

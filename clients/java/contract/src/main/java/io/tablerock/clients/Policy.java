package io.tablerock.clients;

import java.time.Instant;

/** A stored access policy. */
public record Policy(String id, String permissions, Instant expiry) {}

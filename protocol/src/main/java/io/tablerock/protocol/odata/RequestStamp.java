package io.tablerock.protocol.odata;

/** Identifies a request in its response and in error messages. The time is in ticks. */
public record RequestStamp(String id, long time) {}

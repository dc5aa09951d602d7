package io.tablerock.clients;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One SDK holding one credential. Entity operations and {@link #deleteTable} throw {@link Refusal} on an error. */
public interface Client {
    /** The same SDK, holding this SAS instead. */
    Client withSas(String sas);

    void createTableIfMissing(String table);

    void deleteTable(String table);

    List<String> tableNames();

    /** Returns the entity's new ETag, which a delete lacks. */
    @Nullable
    String write(String table, Write write);

    void batch(String table, List<Write> writes);

    Entity get(String table, String partitionKey, String rowKey);

    List<List<Entity>> pages(String table, @Nullable String filter);

    String tableSas(String table, String permissions, Instant expiry, @Nullable KeyRange range);

    String policySas(String table, String policyId);

    void setPolicies(String table, List<Policy> policies);

    List<Policy> policies(String table);

    void setCorsOrigin(String origin);

    List<String> corsOrigins();

    boolean isReplicationLive();
}

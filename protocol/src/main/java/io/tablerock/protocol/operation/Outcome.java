package io.tablerock.protocol.operation;

import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.Failure;
import io.tablerock.protocol.model.Page;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceProperties;
import io.tablerock.protocol.model.TableName;
import java.util.List;

/** What came of an {@link Operation}. */
public sealed interface Outcome {
    /** Success with nothing to report. */
    Outcome DONE = new Done();

    static Outcome refused(ServiceError error) {
        return new Refused(error.failure());
    }

    record Done() implements Outcome {}

    record Refused(Failure failure) implements Outcome {}

    record OneTable(TableName table) implements Outcome {}

    record Tables(Page<TableName, TableName> page) implements Outcome {}

    record OneEntity(Entity entity) implements Outcome {}

    record Entities(Page<Entity, EntityKey> page) implements Outcome {}

    /** Every entity that the transaction wrote has this Timestamp. */
    record Written(long timestamp) implements Outcome {}

    record AccessPolicies(List<AccessPolicy> policies) implements Outcome {}

    record Properties(ServiceProperties properties) implements Outcome {}

    /** The secondary holds every write up to this time, in ticks. */
    record Stats(long lastSyncTime) implements Outcome {}
}

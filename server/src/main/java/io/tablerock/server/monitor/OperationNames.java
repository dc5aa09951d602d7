package io.tablerock.server.monitor;

import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.operation.Operation;

/** What metrics and the access log call each operation. */
public final class OperationNames {
    /** For a request that was refused before it was understood. */
    public static final String UNKNOWN = "Unknown";

    public static final String BATCH = "Batch";
    public static final String PREFLIGHT = "Preflight";
    public static final String ADMIN = "Admin";
    public static final String HEALTH = "Health";
    public static final String METRICS = "Metrics";
    public static final String CONSOLE = "Console";

    private OperationNames() {}

    /** The name of an operation that came alone. */
    public static String of(Operation operation) {
        if (!(operation instanceof Operation.WriteEntities one)) {
            return operation.getClass().getSimpleName();
        }
        EntityWrite write = one.writes().get(0);
        return switch (write.action()) {
            case INSERT -> "InsertEntity";
            case REPLACE -> write.ifMatch() == null ? "InsertOrReplaceEntity" : "ReplaceEntity";
            case MERGE -> write.ifMatch() == null ? "InsertOrMergeEntity" : "MergeEntity";
            case DELETE -> "DeleteEntity";
        };
    }
}

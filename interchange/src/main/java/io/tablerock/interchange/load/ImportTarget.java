package io.tablerock.interchange.load;

import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import java.util.List;
import java.util.Set;

/** The table that rows are written to. It is called from several threads at once. */
public interface ImportTarget {
    /** How a transaction ended. */
    sealed interface Result {}

    record Committed() implements Result {}

    /** Nothing was written, because the entity at {@code index} was not as the write required. */
    record Conflict(int index) implements Result {}

    /** Nothing was written. {@code index} is the write at fault, or 0 if none is. */
    record Refused(int index, String reason) implements Result {}

    /** Either all was written or nothing. */
    record Unknown(String reason) implements Result {}

    /** Applies all the writes or none. They have distinct keys, in order, in one partition, and fit one batch. */
    Result commit(List<EntityWrite> writes);

    /** The keys that exist between two of one partition, inclusive. Leaving some out costs only time. */
    Set<EntityKey> keysBetween(EntityKey first, EntityKey last);
}

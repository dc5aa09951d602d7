package io.tablerock.server.advice;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import io.tablerock.engine.plan.Labels;

/**
 * One thing to mend.
 *
 * @param subject the query's shape, with {@code ?} for each literal; or the PartitionKey; or empty
 * @param count how many requests, entities or pages showed it
 * @param detail what was seen, as a sentence
 */
public record Finding(Kind kind, String table, String subject, long count, String detail) {
    public enum Kind {
        TABLE_SCAN(
                "Name the PartitionKey with 'eq'. Send an 'or' of partitions as separate queries. To find rows by another property, store a second copy under that key."),
        PARTITION_SCAN(
                "Name one PartitionKey, and put what you search by at the start of the RowKey, so that it becomes a range. Send an 'or' of RowKeys as point reads."),
        HOT_PARTITION(
                "Azure throttles a partition at 2,000 entities a second. Choose a finer PartitionKey, or add a small hash of the RowKey to it."),
        APPEND_ONLY(
                "Azure cannot spread writes that all land at one end of a table. Start the PartitionKey with something that varies, such as a customer or a hash, and put the time after it."),
        DROPPED_CONTINUATION(
                "Follow continuation tokens until none comes, as the SDKs' iterators do. Azure may send one with a short or empty page, long before 1,000 rows.");

        private final String remedy;

        Kind(String remedy) {
            this.remedy = remedy;
        }

        /** As users see it: {@code table-scan}. */
        @JsonValue
        public String label() {
            return Labels.of(this);
        }
    }

    @JsonProperty
    public String remedy() {
        return kind.remedy;
    }
}

package io.tablerock.engine.table;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Row;
import io.tablerock.protocol.model.TableName;

/** A table as it was at one version of its catalogue record. */
public record Table(String account, TableRecord record, long version) {
    /** From a row of the catalogue. */
    public static Table of(Row row) {
        return new Table(StoreKeys.accountOf(row.keyArray()), TableRecord.decode(row.copyOfValue()), row.version());
    }

    public long id() {
        return record.id();
    }

    public TableName name() {
        return record.name();
    }

    /** Holds a commit to this version of the record, and so to this id, these indexes and this expiry. */
    public Mutation unchanged() {
        return new Mutation.Premise(StoreKeys.table(account, record.name()), Condition.version(version));
    }
}

package io.tablerock.engine.table;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.protocol.model.TableName;

/** A table as it was at one version of its catalogue record. */
public record Table(String account, TableRecord record, long version) {
    public long id() {
        return record.id();
    }

    public TableName name() {
        return record.name();
    }

    byte[] key() {
        return StoreKeys.table(account, record.name());
    }
}

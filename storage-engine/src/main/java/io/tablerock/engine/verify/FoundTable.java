package io.tablerock.engine.verify;

import io.tablerock.engine.codec.TableRecord;

/** A table's record, and the account whose catalogue it was found in. */
record FoundTable(String account, TableRecord record) {
    @Override
    public String toString() {
        return account + "/" + record.name();
    }
}

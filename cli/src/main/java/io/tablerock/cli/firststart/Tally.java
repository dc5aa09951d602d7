package io.tablerock.cli.firststart;

import io.tablerock.cli.console.Amounts;
import io.tablerock.protocol.model.TableName;
import java.util.HashSet;
import java.util.Set;

/** What has been staged so far. */
final class Tally {
    private record Table(String account, TableName name) {}

    private final Set<Table> tables = new HashSet<>();
    private long entities;

    /** False if the table has been counted before. */
    boolean addTable(String account, TableName name) {
        return tables.add(new Table(account, name));
    }

    void addEntity() {
        entities++;
    }

    boolean isEmpty() {
        return tables.isEmpty();
    }

    @Override
    public String toString() {
        return Amounts.of(entities, "row") + " in " + Amounts.of(tables.size(), "table");
    }
}

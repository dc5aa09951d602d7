package io.tablerock.server.advice;

import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import java.util.List;
import java.util.stream.Stream;

/** Where the point reads and writes of one table go. Safe from any thread. */
final class TableTraffic {
    private final PartitionLoad load = new PartitionLoad();
    private final KeyTrend trend = new KeyTrend();

    synchronized void onRead(EntityKey key, long second) {
        load.add(key.partitionKey(), 1, second);
    }

    synchronized void onWrite(List<EntityWrite> transaction, long second) {
        EntityWrite first = transaction.get(0);
        load.add(first.key().partitionKey(), transaction.size(), second);
        if (first.ifMatch() == null) {
            trend.add(first.key());
        }
    }

    synchronized List<Finding> findings(String table) {
        return Stream.concat(load.findings(table).stream(), trend.finding(table).stream())
                .toList();
    }
}

package io.tablerock.benchmark;

import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.function.LongFunction;

/** A table of retail receipts, 2,000 to a partition, and the calls that load and read it. */
record Receipts(String table, long rows) {
    static final int PARTITION_ROWS = 2000;
    static final int BATCH_ROWS = 100;

    private static final List<String> CASHIERS = List.of(
            "Amara Okafor", "Bo Lindqvist", "Chen Wei", "Dolores Ruiz", "Emre Yilmaz", "Fiona MacLeod", "Gita Raman");

    /** Partitions are numbered in an order unlike that of their keys, so that loading them is not mere appending. */
    static Key key(long index) {
        return Key.of("store" + (1_000_000 + index / PARTITION_ROWS * 611_953 % 1_000_003), index % PARTITION_ROWS);
    }

    /** With its keys, about 350 bytes of JSON. */
    static String properties() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        byte[] digest = new byte[30];
        random.nextBytes(digest);
        return "\"Cashier\":\"" + CASHIERS.get(random.nextInt(CASHIERS.size())) + "\",\"Items\":"
                + random.nextInt(1_000_000) + ",\"Total\":" + random.nextInt(10_000) + "." + random.nextInt(10, 100)
                + ",\"Refund\":" + random.nextBoolean() + ",\"Card@odata.type\":\"Edm.Int64\",\"Card\":\""
                + random.nextLong(Long.MAX_VALUE) + "\",\"Sold@odata.type\":\"Edm.DateTime\",\"Sold\":\""
                + Instant.ofEpochMilli(random.nextLong(1_600_000_000_000L, 1_800_000_000_000L)) + "\",\"Digest\":\""
                + HexFormat.of().formatHex(digest) + "\"";
    }

    /** The batches that insert the rows from {@code first} up to {@code end}. */
    IntFunction<Script> load(long first, long end) {
        return load(first, end, row -> properties());
    }

    IntFunction<Script> load(long first, long end, LongFunction<String> propertiesOfRow) {
        return Script.each(
                (end - first) / BATCH_ROWS,
                batch -> Calls.batch(
                        BATCH_ROWS,
                        i -> Calls.insert(
                                table,
                                key(first + batch * BATCH_ROWS + i),
                                propertiesOfRow.apply(first + batch * BATCH_ROWS + i))));
    }

    Key randomKey() {
        return key(ThreadLocalRandom.current().nextLong(rows));
    }

    /** A key chosen as YCSB chooses: the n-th most popular is asked for in proportion to about 1/n. */
    Key popularKey() {
        long rank = (long) Math.pow((double) rows, ThreadLocalRandom.current().nextDouble());
        return key(rank * 7_368_787 % rows);
    }

    Call randomRange(int length, String moreOptions, String accept) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long first = random.nextLong(rows / PARTITION_ROWS) * PARTITION_ROWS + random.nextInt(PARTITION_ROWS - length);
        String filter = "PartitionKey eq '" + key(first).partition() + "' and RowKey ge '"
                + key(first).row() + "' and RowKey lt '" + key(first + length).row() + "'";
        return Calls.query(table, "$filter=" + filter + moreOptions, accept, length);
    }

    Call randomPage(String moreOptions, String accept) {
        return Calls.query(
                table, "$filter=PartitionKey eq '" + randomKey().partition() + "'" + moreOptions, accept, 1000);
    }
}

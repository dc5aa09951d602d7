package io.tablerock.benchmark;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * One line of a report.
 *
 * @param scratchRows how many receipts to put in the table that is made for each run, and deleted after it
 * @param scripts given that table, what each connection sends
 */
record Workload(String name, int connections, int scratchRows, Function<Receipts, IntFunction<Script>> scripts) {
    /** A workload on tables that exist already. */
    static Workload repeating(String name, int connections, Supplier<Call> call) {
        return new Workload(name, connections, 0, scratch -> Script.forever(call));
    }

    /** Inserts into an empty table, going round that many partitions. */
    static Workload inserting(String name, int connections, int partitions, Supplier<String> properties) {
        return new Workload(
                name,
                connections,
                0,
                scratch -> Script.each(
                        Long.MAX_VALUE,
                        row -> Calls.alone(
                                Calls.insert(scratch.table(), Key.of("p" + row % partitions, row), properties.get()))));
    }

    static Workload pointRead(Receipts receipts) {
        return repeating(
                "Point read, 32 connections",
                32,
                () -> Calls.get(receipts.table(), receipts.randomKey(), Calls.MINIMAL));
    }

    static List<Workload> reads(Receipts receipts) {
        return List.of(
                pointRead(receipts),
                repeating("20-row range, 32 connections", 32, () -> receipts.randomRange(20, "", Calls.MINIMAL)),
                repeating("1,000-row page, 4 connections", 4, () -> receipts.randomPage("", Calls.MINIMAL)));
    }

    static Workload insert() {
        return inserting("Insert, 32 connections", 32, 50, Receipts::properties);
    }

    static Workload batchInsert() {
        return new Workload("Batch of 100 inserts, 4 connections", 4, 0, scratch -> scratch.load(0, Long.MAX_VALUE));
    }
}

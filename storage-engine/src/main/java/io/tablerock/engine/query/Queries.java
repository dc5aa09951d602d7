package io.tablerock.engine.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.plan.KeyPlan;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.Commits;
import io.tablerock.engine.table.ExpiryClock;
import io.tablerock.engine.table.Table;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.Page;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.SortableText;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers queries a page at a time, each page from one consistent view. Safe from any thread; only explaining blocks. */
public final class Queries implements AutoCloseable {
    private static final int SIMPLE_FILTER_TERMS_MAX = 16;

    private final Catalogue catalogue;
    private final ExpiryClock expiry;
    private final PageLimits limits;
    private final ScanThreads threads;
    private final Pager pager;
    private final LongAdder rowsScanned = new LongAdder();
    private final LongAdder rowsReturned = new LongAdder();

    public Queries(Store store, Catalogue catalogue, ExpiryClock expiry, PageLimits limits) {
        this.catalogue = catalogue;
        this.expiry = expiry;
        this.limits = limits;
        this.threads = new ScanThreads(limits.cores(), store.isShared());
        this.pager = new Pager(store, threads);
    }

    /** Up to {@code top} matches from {@code start} and before {@code end}, in key order; empty if the table has been deleted. */
    public CompletableFuture<Optional<Page<Entity, EntityKey>>> entities(
            Table table, Filter filter, int top, @Nullable EntityKey start, @Nullable EntityKey end) {
        return scan(table, new EntityQuery(filter, start, end), top, limits)
                .thenApply(found -> found.map(scanned -> scanned.map(Queries::entityOf, Queries::keyOf)));
    }

    /** Runs a query through its pages for up to {@code timeMax}, and says how. Empty if the table has been deleted. Blocks. */
    public Optional<Explanation> explain(Table table, Filter filter, Duration timeMax) {
        long deadlineNanos = System.nanoTime() + timeMax.toNanos();
        Set<String> indexes = new TreeSet<>();
        long scannedRows = 0;
        long returnedRows = 0;
        EntityKey next = null;
        do {
            Duration time = Duration.ofNanos(Math.min(limits.time().toNanos(), deadlineNanos - System.nanoTime()));
            Scanned scanned = Commits.await(scan(
                            table,
                            new EntityQuery(filter, next, null),
                            Limits.PAGE_ROWS_MAX,
                            new PageLimits(time, limits.bytes(), limits.cores())))
                    .orElse(null);
            if (scanned == null) {
                return Optional.empty();
            }
            indexes.addAll(scanned.indexes());
            scannedRows += scanned.scannedRows();
            returnedRows += scanned.page().items().size();
            next = Optional.ofNullable(scanned.page().next())
                    .map(Queries::keyOf)
                    .orElse(null);
        } while (next != null && !Thread.currentThread().isInterrupted() && System.nanoTime() - deadlineNanos < 0);
        EntityQuery whole = new EntityQuery(filter, null, null);
        KeyPlan keys = whole.keyPlan(table);
        return Optional.of(new Explanation(
                indexes.isEmpty() ? whole.methodWithoutEntries(table, keys) : Explanation.Method.INDEX,
                keys.ranges().size(),
                keys.skips(),
                List.copyOf(indexes),
                scannedRows,
                returnedRows,
                next == null));
    }

    /** Up to {@code top} tables at or after {@code start}, ordered by their names in lower case. */
    public CompletableFuture<Page<TableName, TableName>> tables(
            String account, Filter filter, int top, @Nullable TableName start) {
        Predicate<TableName> wanted = FilterCompiler.compile(filter, Queries::nameComparison);
        KeyRange all = StoreKeys.tables(account);
        List<KeyRange> ranges = List.of(start == null ? all : all.from(StoreKeys.table(account, start)));
        return pager.fill(
                        () -> new PageSource(ranges, () -> row -> wanted.test(nameOf(row)), null),
                        top,
                        limits,
                        isSimple(filter))
                .thenApply(scanned -> scanned.map(Queries::nameOf, StoreKeys::tableNameOf));
    }

    /** Tells long scans that other requests want the cores. */
    public void onRequest() {
        threads.onRequest();
    }

    /** By all queries for entities so far. */
    public long rowsScanned() {
        return rowsScanned.sum();
    }

    public long rowsReturned() {
        return rowsReturned.sum();
    }

    @Override
    public void close() {
        threads.close();
    }

    private CompletableFuture<Optional<Scanned>> scan(Table table, EntityQuery query, int top, PageLimits pageLimits) {
        onRequest();
        return expiry.read(
                        table,
                        cutoff ->
                                pager.fill(() -> query.plan(table, cutoff), top, pageLimits, isSimple(query.filter())))
                .thenCompose(scanned -> catalogue
                        .find(table.account(), table.name())
                        .thenCompose(latest -> {
                            rowsScanned.add(scanned.scannedRows());
                            if (latest.isEmpty()) {
                                return completedFuture(Optional.empty());
                            }
                            // What outlived the scan cannot have been purged before its view was taken.
                            if (latest.get().version() != table.version()
                                    && !latest.get()
                                            .record()
                                            .ids()
                                            .containsAll(table.record().ids())) {
                                return scan(latest.get(), query, top, pageLimits);
                            }
                            rowsReturned.add(scanned.page().items().size());
                            return completedFuture(Optional.of(scanned));
                        }));
    }

    private static boolean isSimple(Filter filter) {
        return termsOf(filter) <= SIMPLE_FILTER_TERMS_MAX;
    }

    private static int termsOf(Filter filter) {
        if (filter instanceof Filter.Not not) {
            return termsOf(not.operand());
        }
        List<Filter> operands = filter instanceof Filter.And and
                ? and.operands()
                : filter instanceof Filter.Or or ? or.operands() : List.of();
        int terms = 0;
        for (Filter operand : operands) {
            terms += termsOf(operand);
        }
        return Math.max(1, terms);
    }

    private static Entity entityOf(StoredRow row) {
        return new Entity(keyOf(row.keyArray()), row.version(), new PropertyList(row.valueArray()));
    }

    private static EntityKey keyOf(byte[] key) {
        return StoreKeys.entityKey(key, key.length);
    }

    private static TableName nameOf(Row row) {
        return TableRecord.decode(row.copyOfValue()).name();
    }

    /** A table has one property, its name. */
    private static Predicate<TableName> nameComparison(Filter.Comparison comparison) {
        Value literal = comparison.literalAs(EdmType.STRING);
        return name -> comparison.property().equals(PropertyNames.TABLE_NAME)
                && comparison
                        .operator()
                        .holds(
                                literal == null
                                        ? Filter.Comparison.MISMATCH_ORDER
                                        : Arrays.compareUnsigned(
                                                SortableText.encode(name.toString()), literal.bytes()));
    }
}

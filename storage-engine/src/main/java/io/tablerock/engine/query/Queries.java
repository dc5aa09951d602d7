package io.tablerock.engine.query;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.Table;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.Page;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.SortableText;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers queries a page at a time, each page from one consistent view. Safe from any thread; nothing blocks. */
public final class Queries implements AutoCloseable {
    private static final int SIMPLE_FILTER_TERMS_MAX = 16;

    private final Catalogue catalogue;
    private final ScanPool pool;

    public Queries(Store store, Catalogue catalogue, PageLimits limits) {
        this.catalogue = catalogue;
        this.pool = new ScanPool(store, limits);
    }

    /** Up to {@code top} matches from {@code start} and before {@code end}, in key order; empty if the table has been deleted. */
    public CompletableFuture<Optional<Page<Entity, EntityKey>>> entities(
            Table table, Filter filter, int top, @Nullable EntityKey start, @Nullable EntityKey end) {
        KeyRange all = StoreKeys.entities(table.id());
        KeyRange bounds = new KeyRange(
                start == null ? all.start() : StoreKeys.entity(table.id(), start),
                end == null ? all.end() : StoreKeys.entity(table.id(), end));
        Supplier<PageSource<Entity, EntityKey>> planner = () -> new PageSource<>(
                RangePlanner.plan(table.id(), filter, bounds),
                new RowMatcher(filter),
                Queries::entityOf,
                Queries::keyOf);
        // If the table outlived the scan, the view cannot have been taken after its rows were purged.
        return pool.scan(planner, top, isSimple(filter))
                .thenCompose(page -> catalogue.latest(table).thenApply(latest -> latest.map(stillThere -> page)));
    }

    /** Up to {@code top} tables at or after {@code start}, ordered by their names in lower case. */
    public CompletableFuture<Page<TableName, TableName>> tables(
            String account, Filter filter, int top, @Nullable TableName start) {
        Predicate<TableName> wanted = FilterCompiler.compile(filter, Queries::nameComparison);
        KeyRange all = StoreKeys.tables(account);
        List<KeyRange> ranges = List.of(start == null ? all : all.from(StoreKeys.table(account, start)));
        return pool.scan(
                () -> new PageSource<>(ranges, row -> wanted.test(nameOf(row)), Queries::nameOf, Queries::nameOf),
                top,
                isSimple(filter));
    }

    @Override
    public void close() {
        pool.close();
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

    private static Entity entityOf(Row row) {
        return new Entity(keyOf(row), row.version(), new PropertyList(row.copyOfValue()));
    }

    private static EntityKey keyOf(Row row) {
        return StoreKeys.entityKey(row.keyArray(), row.keyLength());
    }

    private static TableName nameOf(Row row) {
        return TableRecord.decode(row.copyOfValue()).name();
    }

    /** A table has one property, its name. */
    private static Predicate<TableName> nameComparison(Filter.Comparison comparison) {
        Value literal = comparison.literal();
        return name -> comparison.property().equals(PropertyNames.TABLE_NAME)
                && comparison
                        .operator()
                        .holds(
                                literal.type() == EdmType.STRING
                                        ? Arrays.compareUnsigned(SortableText.encode(name.toString()), literal.bytes())
                                        : RowMatcher.MISMATCH_ORDER);
    }
}

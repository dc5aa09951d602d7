package io.tablerock.server.advice;

import io.tablerock.engine.plan.AzureAccess;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.Page;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Watches operations on their way to the engine, in bounded memory. Safe from any thread. */
public final class Advisor {
    /** The {@code x-ms-client-request-id} of the commands that move or count whole tables, which call for no advice. */
    public static final String BULK_ID = "tablerock-bulk";

    private static final int TABLES_MAX = 256;
    private static final int SHAPES_MAX = 1024;
    private static final int TOKENS_MAX = 4096;

    /** A client that is still paging comes back within this, and is not taken for one that has stopped. */
    private static final Duration PAGING_PAUSE = Duration.ofSeconds(1);

    private record Topic(String account, TableName table, String shape) {}

    /** A hash stands for the key, which may be long. */
    private record Token(Topic topic, int keyHash) {}

    private final InstantSource clock;
    private final Recent<Topic, TableTraffic> tables = new Recent<>(TABLES_MAX, TableTraffic::new);
    private final Recent<Topic, LongAdder> tableScans = new Recent<>(SHAPES_MAX, LongAdder::new);
    private final Recent<Topic, LongAdder> partitionScans = new Recent<>(SHAPES_MAX, LongAdder::new);
    private final Recent<Token, Continuations> continuations = new Recent<>(TOKENS_MAX, Continuations::new);

    public Advisor(InstantSource clock) {
        this.clock = clock;
    }

    /** Takes note of an operation, and returns its outcome. Never blocks. */
    public CompletableFuture<Outcome> watch(String account, Operation operation, CompletableFuture<Outcome> outcome) {
        if (operation instanceof Operation.GetEntity get) {
            long second = second();
            tables.use(new Topic(account, get.table(), ""), second).onRead(get.key(), second);
        } else if (operation instanceof Operation.WriteEntities write) {
            long second = second();
            tables.use(new Topic(account, write.table(), ""), second).onWrite(write.writes(), second);
        } else if (operation instanceof Operation.QueryEntities query) {
            return outcome.whenComplete((result, failure) -> {
                if (result instanceof Outcome.Entities found) {
                    onPage(account, query, found.page());
                }
            });
        }
        return outcome;
    }

    /** By kind, and the most frequent first. Blocks for a moment if a continuation token is out. */
    public List<Finding> findings(String account) throws InterruptedException {
        Predicate<Topic> isOurs = topic -> topic.account.equals(account);
        List<Finding> findings = new ArrayList<>(droppedContinuations(isOurs));
        tables.current(isOurs, second())
                .forEach((topic, traffic) -> findings.addAll(traffic.findings(topic.table.toString())));
        tableScans
                .current(isOurs, second())
                .forEach((topic, pages) -> findings.add(
                        finding(Finding.Kind.TABLE_SCAN, topic, pages.sum(), "On Azure this reads the whole table.")));
        partitionScans
                .current(isOurs, second())
                .forEach((topic, pages) -> findings.add(finding(
                        Finding.Kind.PARTITION_SCAN,
                        topic,
                        pages.sum(),
                        "On Azure this reads whole partitions to find some of their rows.")));
        findings.sort(Comparator.comparing(Finding::kind)
                .thenComparing(Finding::count, Comparator.reverseOrder())
                .thenComparing(Finding::table)
                .thenComparing(Finding::subject));
        return findings;
    }

    public void forget(String account) {
        Stream.of(tables, tableScans, partitionScans)
                .forEach(recent -> recent.forget(topic -> topic.account.equals(account)));
        continuations.forget(token -> token.topic.account.equals(account));
    }

    private void onPage(String account, Operation.QueryEntities query, Page<Entity, EntityKey> page) {
        // Whoever asked for the first few rows, and got them, has no use for the rest.
        boolean isSatisfied = page.items().size() == query.top() && query.top() < Limits.PAGE_ROWS_MAX;
        EntityKey owed = isSatisfied ? null : page.next();
        AzureAccess access = AzureAccess.of(query.filter());
        boolean scans = access == AzureAccess.TABLE_SCAN
                ? !(isSatisfied && query.start() == null && query.filter().equals(Filter.ALL))
                : access == AzureAccess.PARTITION_SCAN && !asksForWholePartitions(query.filter());
        if (!scans && owed == null && query.start() == null) {
            return;
        }
        Topic topic = new Topic(account, query.table(), QueryShape.of(query.filter()));
        if (scans) {
            (access == AzureAccess.TABLE_SCAN ? tableScans : partitionScans)
                    .use(topic, second())
                    .increment();
        }
        if (query.start() != null) {
            continuations.settle(new Token(topic, query.start().hashCode()), Continuations::onFollowed);
        }
        if (owed != null) {
            continuations.use(new Token(topic, owed.hashCode()), second()).onGiven();
        }
    }

    /** Such a scan returns every row that it reads. */
    private static boolean asksForWholePartitions(Filter filter) {
        return filter instanceof Filter.And and
                ? and.operands().stream().allMatch(Advisor::asksForWholePartitions)
                : filter instanceof Filter.Comparison comparison
                        && comparison.property().equals(PropertyNames.PARTITION_KEY);
    }

    private List<Finding> droppedContinuations(Predicate<Topic> isOurs) throws InterruptedException {
        Map<Token, LongSupplier> out = new HashMap<>();
        continuations
                .current(token -> isOurs.test(token.topic), second())
                .forEach((token, uses) -> out.put(token, uses.watch()));
        if (!out.isEmpty()) {
            Thread.sleep(PAGING_PAUSE.toMillis());
        }
        Map<Topic, Long> dropped = new HashMap<>();
        out.forEach((token, stillOut) -> dropped.merge(token.topic, stillOut.getAsLong(), Long::sum));
        return dropped.entrySet().stream()
                .filter(tokens -> tokens.getValue() > 0)
                .map(tokens -> finding(
                        Finding.Kind.DROPPED_CONTINUATION,
                        tokens.getKey(),
                        tokens.getValue(),
                        "A client was told that there were more rows, and never asked for them."))
                .toList();
    }

    private static Finding finding(Finding.Kind kind, Topic topic, long count, String detail) {
        return new Finding(kind, topic.table.toString(), topic.shape, count, detail);
    }

    private long second() {
        return clock.millis() / 1000;
    }
}

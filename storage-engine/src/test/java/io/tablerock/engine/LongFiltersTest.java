package io.tablerock.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.rocks.RocksStore;
import io.tablerock.engine.table.Table;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.filter.FilterParser;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.Page;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Filters twenty times longer than a URL can hold. In linear time each takes about a second, and in quadratic time it would
 * take ten billion steps, so a cap that no machine comes near still tells the two apart.
 */
class LongFiltersTest {
    private static final int TERMS = 100_000;

    @ParameterizedTest
    @ValueSource(
            strings = {"x eq #", "PartitionKey eq '#' and RowKey eq '#'", "PartitionKey ge '#' and PartitionKey le '#'"
            })
    void orsCostLinearTime(String term) {
        try (TableEngine engine =
                new TableEngine(RocksStore.inMemory(64 << 20), InstantSource.system(), PageLimits.DEFAULT)) {
            engine.catalogue().create("account", TableName.of("things")).join();
            Table table = engine.catalogue()
                    .find("account", TableName.of("things"))
                    .join()
                    .orElseThrow();
            for (int number : new int[] {-1, 0}) {
                PropertyList properties =
                        new PropertyList.Builder().add("x", Value.of(number)).build();
                EntityKey key = new EntityKey(Integer.toString(number), Integer.toString(number));
                engine.entities()
                        .write(table, List.of(EntityWrite.insert(key, properties)))
                        .join();
            }
            Duration before = processorTime();
            Filter filter = FilterParser.parse(IntStream.range(0, TERMS)
                    .mapToObj(i -> term.replace("#", Integer.toString(TERMS - 1 - i)))
                    .collect(Collectors.joining(" or ")));

            List<EntityKey> found = new ArrayList<>();
            EntityKey next = null;
            do {
                Page<Entity, EntityKey> page = engine.queries()
                        .entities(table, filter, 10, next, null)
                        .join()
                        .orElseThrow();
                page.items().forEach(entity -> found.add(entity.key()));
                next = page.next();
            } while (next != null);

            assertThat(found).containsExactly(new EntityKey("0", "0"));
            assertThat(processorTime().minus(before)).isLessThan(Duration.ofSeconds(20));
        }
    }

    /** Unlike the time on the clock, it does not grow on a busy machine. */
    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}

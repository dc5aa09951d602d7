package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableServiceClient;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableEntityUpdateMode;
import com.azure.data.tables.models.TableErrorCode;
import com.azure.data.tables.models.TableItem;
import com.azure.data.tables.models.TableServiceException;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import com.azure.data.tables.models.TableTransactionFailedException;
import io.tablerock.mongodb.TestCluster;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three applications, written against the unchanged Java SDK as they would be for Azure. They run on the
 * {@link TestCluster} if there is one. */
class ApplicationsIT {
    private static Launch server;
    private static TableServiceClient service;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = Launch.serverOnTestStore(folder);
        service = server.sdk();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void usersAndTheirKeywords() {
        TableClient users = service.createTableIfNotExists("Users");
        TableClient keywords = service.createTable("Keywords");
        UUID id = UUID.randomUUID();
        OffsetDateTime joined = OffsetDateTime.parse("2021-03-04T05:06:07.1234567Z");
        users.createEntity(new TableEntity("O'Brien", "Se\u00e1n")
                .addProperty("Id", id)
                .addProperty("Joined", joined)
                .addProperty("Karma", Long.MAX_VALUE)
                .addProperty("Avatar", new byte[] {0, -1})
                .addProperty("Visits", 0));
        Stream.of("java", "javelin", "jazz", "rocks")
                .forEach(word -> keywords.upsertEntity(new TableEntity(id.toString(), word)));

        TableEntity inOneTab = users.getEntity("O'Brien", "Se\u00e1n");
        TableEntity inAnother = users.getEntity("O'Brien", "Se\u00e1n");
        users.updateEntityWithResponse(
                inOneTab.addProperty("Visits", 1), TableEntityUpdateMode.MERGE, true, null, null);
        keywords.deleteEntity(id.toString(), "javelin");

        assertThat(errorOf(() -> users.updateEntityWithResponse(
                        inAnother.addProperty("Visits", 9), TableEntityUpdateMode.REPLACE, true, null, null)))
                .isEqualTo(TableErrorCode.UPDATE_CONDITION_NOT_SATISFIED);
        assertThat(errorOf(() -> users.createEntity(new TableEntity("O'Brien", "Se\u00e1n"))))
                .isEqualTo(TableErrorCode.ENTITY_ALREADY_EXISTS);
        assertThat(users.getEntity("O'Brien", "Se\u00e1n").getProperties())
                .containsAllEntriesOf(Map.of(
                        "Id",
                        id,
                        "Joined",
                        joined,
                        "Karma",
                        Long.MAX_VALUE,
                        "Avatar",
                        new byte[] {0, -1},
                        "Visits",
                        1));
        assertThat(query(keywords, "PartitionKey eq '" + id + "' and RowKey ge 'ja' and RowKey lt 'jb'"))
                .extracting(TableEntity::getRowKey)
                .containsExactly("java", "jazz");

        service.deleteTable("keywords");
        assertThat(service.listTables())
                .extracting(TableItem::getName)
                .contains("Users")
                .doesNotContain("Keywords");
    }

    @Test
    void moviesByCategoryFilteredByRating() {
        TableClient movies = service.createTable("Movies");
        List<TableEntity> all = new ArrayList<>();
        for (String category : List.of("Action", "Drama", "Sci-Fi")) {
            all.addAll(load(
                    movies,
                    1500,
                    i -> new TableEntity(category, "Movie %04d".formatted(i))
                            .addProperty("Rating", (i * 7 % 11) / 2.0)
                            .addProperty("Year", 1950 + i % 70)));
        }
        List<String> expected = all.stream()
                .filter(movie -> (double) movie.getProperty("Rating") >= 2.5)
                .map(movie -> movie.getPartitionKey() + movie.getRowKey())
                .toList();

        var pages = movies.listEntities(
                        new ListEntitiesOptions()
                                .setFilter("Rating ge 2.5")
                                .setSelect(List.of("PartitionKey", "RowKey", "Rating")),
                        null,
                        null)
                .streamByPage()
                .map(page -> page.getValue())
                .toList();

        assertThat(pages).extracting(List::size).containsExactly(1000, 1000, expected.size() - 2000);
        assertThat(pages.stream().flatMap(List::stream))
                .allMatch(movie -> movie.getProperty("Rating") instanceof Double && movie.getProperty("Year") == null)
                .extracting(movie -> movie.getPartitionKey() + movie.getRowKey())
                .isEqualTo(expected);
        assertThat(query(movies, "PartitionKey eq 'Drama' and Rating eq 5 and Year lt 1955"))
                .extracting(TableEntity::getRowKey)
                .isEqualTo(IntStream.range(0, 1500)
                        .filter(i -> i * 7 % 11 == 10 && i % 70 < 5)
                        .mapToObj("Movie %04d"::formatted)
                        .toList());
    }

    @Test
    void retailReceiptsInPartitionsOfSixThousand() {
        TableClient receipts = service.createTable("Receipts");
        for (String day : List.of("Contoso^0042^2026^11^30", "Contoso^0042^2026^12^01", "Contoso^0042^2026^12^02")) {
            load(
                    receipts,
                    6000,
                    i -> new TableEntity(day, "%05d".formatted(i))
                            .addProperty("Cents", (long) i)
                            .addProperty("Refund", i % 100 == 0));
        }
        String day = "Contoso^0042^2026^12^01";
        List<TableTransactionAction> clashing = Stream.of("06000", "06001", "00007")
                .map(row -> new TableTransactionAction(TableTransactionActionType.CREATE, new TableEntity(day, row)))
                .toList();

        assertThat(catchThrowableOfType(
                                TableTransactionFailedException.class, () -> receipts.submitTransaction(clashing))
                        .getFailedTransactionActionIndex())
                .isEqualTo(2);
        assertThat(query(receipts, "PartitionKey eq '" + day + "'").stream()
                        .mapToLong(receipt -> (long) receipt.getProperty("Cents"))
                        .toArray())
                .isEqualTo(LongStream.range(0, 6000).toArray());
        assertThat(
                        query(
                                receipts,
                                "PartitionKey ge 'Contoso^0042^2026^12^' and PartitionKey lt 'Contoso^0042^2026^12_' and Refund"))
                .hasSize(2 * 60);
    }

    @Test
    void simulatedPagingCatchesAProgramThatReadsOnlyTheFirstPage(@TempDir Path folder) {
        try (Launch rough = Launch.server(folder, "--in-memory", "--simulate", "paging", "--simulate-seed", "3")) {
            TableClient smooth = service.createTable("Orders");
            TableClient ragged = rough.sdk().createTable("Orders");
            for (TableClient orders : List.of(smooth, ragged)) {
                Stream.of("eu", "us", "za")
                        .forEach(region -> load(orders, 40, i -> new TableEntity(region, "%02d".formatted(i))));
            }
            Function<TableClient, Integer> carelessCount = orders -> orders.listEntities()
                    .iterableByPage()
                    .iterator()
                    .next()
                    .getValue()
                    .size();
            Function<TableClient, List<String>> carefulKeys = orders -> query(orders, null).stream()
                    .map(order -> order.getPartitionKey() + order.getRowKey())
                    .toList();

            assertThat(carelessCount.apply(smooth)).isEqualTo(120);
            assertThat(carelessCount.apply(ragged)).isLessThan(120);
            assertThat(carefulKeys.apply(ragged)).hasSize(120).isEqualTo(carefulKeys.apply(smooth));
        }
    }

    private static List<TableEntity> load(TableClient table, int count, IntFunction<TableEntity> entity) {
        List<TableEntity> entities = IntStream.range(0, count).mapToObj(entity).toList();
        for (int start = 0; start < count; start += 100) {
            table.submitTransaction(entities.stream()
                    .skip(start)
                    .limit(100)
                    .map(next -> new TableTransactionAction(TableTransactionActionType.CREATE, next))
                    .toList());
        }
        return entities;
    }

    private static List<TableEntity> query(TableClient table, String filter) {
        return table.listEntities(new ListEntitiesOptions().setFilter(filter), null, null).stream()
                .toList();
    }

    private static TableErrorCode errorOf(Runnable call) {
        return catchThrowableOfType(TableServiceException.class, call::run)
                .getValue()
                .getErrorCode();
    }
}

package io.tablerock.clients;

import static io.tablerock.clients.Write.Verb.DELETE;
import static io.tablerock.clients.Write.Verb.INSERT;
import static io.tablerock.clients.Write.Verb.MERGE;
import static io.tablerock.clients.Write.Verb.REPLACE;
import static io.tablerock.clients.Write.Verb.UPSERT_MERGE;
import static io.tablerock.clients.Write.Verb.UPSERT_REPLACE;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each Java SDK must be able to do against the server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ClientContract {
    private static final Instant EXPIRY = Instant.parse("2099-01-01T00:00:00Z");

    private final String name;
    private final Client client;

    /** The name is the SDK's in the fixture, and the client holds the account key. */
    protected ClientContract(String name, Client client) {
        this.name = name;
        this.client = client;
    }

    /** What this SDK makes of a stored value, for one that cannot hold them all. */
    protected Object asRead(Object value) {
        return value;
    }

    /** The code with which a SAS is denied in this SDK's service version, given the code in today's. */
    protected String sasDenial(String code) {
        return code;
    }

    /** An account SAS that may read and list, made by this SDK. */
    protected abstract String readOnlyAccountSas(Instant expiry) throws Exception;

    @Test
    @Tag("write-fixture")
    void writesTheFixture() {
        client.createTableIfMissing(Fixture.table(name));
        for (Entity entity : Fixture.writtenBy(name)) {
            assertThat(client.write(Fixture.table(name), new Write(INSERT, entity)))
                    .startsWith("W/");
        }
    }

    @ParameterizedTest
    @MethodSource("io.tablerock.clients.Fixture#writers")
    void readsWhatWasWrittenBy(String writer) {
        assertThat(scan(client, Fixture.table(writer)))
                .containsExactlyElementsOf(Fixture.writtenBy(writer).stream()
                        .map(entity -> entity.mapValues(this::asRead))
                        .toList());
    }

    List<Entity> awkwardKeys() {
        return Fixture.awkwardKeysWrittenBy(name);
    }

    @ParameterizedTest
    @MethodSource("awkwardKeys")
    void addressesAwkwardKeys(Entity entity) {
        String table = newTable(rows("bystander"));
        client.write(table, new Write(UPSERT_MERGE, entity));
        assertThat(client.get(table, entity.partitionKey(), entity.rowKey())).isEqualTo(entity);

        String filter =
                "PartitionKey eq " + literal(entity.partitionKey()) + " and RowKey eq " + literal(entity.rowKey());
        assertThat(client.pages(table, filter)).containsExactly(List.of(entity));

        client.batch(table, List.of(new Write(DELETE, entity)));
        assertThat(scan(client, table)).isEqualTo(rows("bystander"));
    }

    @Test
    void mergesReplacesAndDeletesWithTheCurrentEtag() {
        String table = newTable(List.of());
        String inserted = etagAfter(table, new Write(INSERT, row("r", Map.of("A", 1))));

        String merged = etagAfter(table, new Write(MERGE, row("r", Map.of("B", 2)), inserted));
        assertThat(scan(client, table)).containsExactly(row("r", Map.of("A", 1, "B", 2)));

        String replaced = etagAfter(table, new Write(REPLACE, row("r", Map.of("C", 3)), merged));
        assertThat(scan(client, table)).containsExactly(row("r", Map.of("C", 3)));

        client.write(table, new Write(DELETE, row("r"), replaced));
        assertThat(scan(client, table)).isEmpty();
    }

    @Test
    void isRefusedAStaleEtagAndASecondInsert() {
        String table = newTable(List.of());
        String stale = etagAfter(table, new Write(INSERT, row("r")));
        Entity newer = row("r", Map.of("A", "newer"));
        client.write(table, new Write(UPSERT_REPLACE, newer));

        for (Write.Verb verb : List.of(MERGE, REPLACE, DELETE)) {
            assertRefused("UpdateConditionNotSatisfied", () -> client.write(table, new Write(verb, row("r"), stale)));
        }
        assertRefused("EntityAlreadyExists", () -> client.write(table, new Write(INSERT, row("r"))));
        assertThat(scan(client, table)).containsExactly(newer);
    }

    @Test
    void pagesPast1000Rows() {
        List<Entity> rows = IntStream.range(0, 1100)
                .mapToObj(index -> row("é %04d".formatted(index)))
                .toList();
        assertThat(client.pages(newTable(rows), null)).containsExactly(rows.subList(0, 1000), rows.subList(1000, 1100));
    }

    @Test
    void appliesEveryKindOfWriteInABatch() {
        String table = newTable(Stream.of("b", "c", "d", "e", "f")
                .map(key -> row(key, Map.of("Old", 1)))
                .toList());
        Map<String, Object> fresh = Map.of("New", 2);
        client.batch(
                table,
                List.of(
                        new Write(INSERT, row("a", fresh)),
                        new Write(MERGE, row("b", fresh)),
                        new Write(REPLACE, row("c", fresh)),
                        new Write(UPSERT_MERGE, row("d", fresh)),
                        new Write(UPSERT_REPLACE, row("e", fresh)),
                        new Write(DELETE, row("f"))));
        Map<String, Object> both = Map.of("Old", 1, "New", 2);
        assertThat(scan(client, table))
                .containsExactly(row("a", fresh), row("b", both), row("c", fresh), row("d", both), row("e", fresh));
    }

    @Test
    void reportsTheIndexOfAConflictAndAppliesNothing() {
        assertBatchFails(newTable(rows("c")), inserts(rows("a", "b", "c", "d")), 2, "EntityAlreadyExists");
    }

    @Test
    void reportsTheIndexOfAStaleEtagAndAppliesNothing() {
        String table = newTable(List.of());
        String stale = etagAfter(table, new Write(INSERT, row("b")));
        client.write(table, new Write(UPSERT_REPLACE, row("b", Map.of("A", "newer"))));
        List<Write> writes = List.of(new Write(INSERT, row("a")), new Write(REPLACE, row("b"), stale));
        assertBatchFails(table, writes, 1, "UpdateConditionNotSatisfied");
    }

    @Test
    void grantsATableSasItsPermissionsAndNoOthers() {
        String table = newTable(List.of());
        Client holder = client.withSas(client.tableSas(table, "ra", EXPIRY, null));
        holder.write(table, new Write(INSERT, row("a")));
        holder.batch(table, inserts(rows("b", "c")));
        assertRefused(
                sasDenial("AuthorizationPermissionMismatch"), () -> holder.write(table, new Write(DELETE, row("a"))));
        assertThat(scan(holder, table)).isEqualTo(rows("a", "b", "c"));
    }

    @Test
    void confinesATableSasToItsKeyRange() {
        String table = newTable(rows("a", "b", "c", "d"));
        Client holder = client.withSas(client.tableSas(table, "ra", EXPIRY, new KeyRange("p", "b", "c")));
        assertThat(scan(holder, table)).isEqualTo(rows("b", "c"));
        assertRefused(sasDenial("AuthorizationFailure"), () -> holder.write(table, new Write(INSERT, row("e"))));
    }

    @Test
    void revokesASasWithItsStoredPolicy() {
        String table = newTable(rows("a"));
        Policy policy = new Policy("readers", "r", EXPIRY);
        client.setPolicies(table, List.of(policy));
        assertThat(client.policies(table)).containsExactly(policy);

        Client holder = client.withSas(client.policySas(table, policy.id()));
        assertThat(scan(holder, table)).isEqualTo(rows("a"));

        client.setPolicies(table, List.of());
        assertRefused("AuthenticationFailed", () -> holder.get(table, "p", "a"));
    }

    @Test
    void grantsAnAccountSasItsPermissionsAndNoOthers() throws Exception {
        String table = newTable(rows("a"));
        Client holder = client.withSas(readOnlyAccountSas(EXPIRY));
        assertThat(holder.tableNames()).contains(table);
        assertRefused("AuthorizationPermissionMismatch", () -> holder.deleteTable(table));
        assertThat(scan(holder, table)).isEqualTo(rows("a"));
    }

    @Test
    void createsATableOnlyIfItIsMissingListsItAndDeletesIt() {
        String table = newTable(rows("a"));
        client.createTableIfMissing(table);
        assertThat(scan(client, table)).isEqualTo(rows("a"));
        assertThat(client.tableNames()).contains(table);

        client.deleteTable(table);
        assertThat(client.tableNames()).doesNotContain(table);
    }

    @Test
    void setsAndGetsServiceProperties() {
        String origin = "https://" + name + ".example";
        client.setCorsOrigin(origin);
        assertThat(client.corsOrigins()).containsExactly(origin);
    }

    @Test
    void getsServiceStats() {
        assertThat(client.isReplicationLive()).isTrue();
    }

    private String newTable(List<Entity> entities) {
        String table = "T" + UUID.randomUUID().toString().replace("-", "");
        client.createTableIfMissing(table);
        for (int start = 0; start < entities.size(); start += 100) {
            client.batch(table, inserts(entities.subList(start, Math.min(start + 100, entities.size()))));
        }
        return table;
    }

    private String etagAfter(String table, Write write) {
        return requireNonNull(client.write(table, write));
    }

    private void assertBatchFails(String table, List<Write> writes, int index, String code) {
        List<Entity> before = scan(client, table);
        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> client.batch(table, writes))
                .returns(code, Refusal::code)
                .returns(index, Refusal::failedIndex);
        assertThat(scan(client, table)).isEqualTo(before);
    }

    private static void assertRefused(String code, ThrowingCallable request) {
        assertThatExceptionOfType(Refusal.class).isThrownBy(request).returns(code, Refusal::code);
    }

    private static List<Entity> scan(Client reader, String table) {
        return reader.pages(table, null).stream().flatMap(List::stream).toList();
    }

    private static Entity row(String rowKey, Map<String, Object> properties) {
        return new Entity("p", rowKey, properties);
    }

    private static Entity row(String rowKey) {
        return row(rowKey, Map.of());
    }

    private static List<Entity> rows(String... rowKeys) {
        return Stream.of(rowKeys).map(ClientContract::row).toList();
    }

    private static List<Write> inserts(List<Entity> entities) {
        return entities.stream().map(entity -> new Write(INSERT, entity)).toList();
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}

package io.tablerock.engine.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.engine.TableEngine;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.rocks.RocksStore;
import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.table.Table;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What verify and repair say and do in particular cases. */
class RepairTest {
    private static final TableName KEPT = CrashedFolder.KEPT;

    private static CrashedFolder crashed;

    private Path folder;

    @BeforeAll
    static void crash(@TempDir Path shared) throws IOException {
        crashed = new CrashedFolder(shared);
    }

    @BeforeEach
    void copy(@TempDir Path scratch) throws IOException {
        folder = CrashedFolder.copy(crashed.path, scratch.resolve("data"));
    }

    @Test
    void aDamagedBlockCostsOnlyTheEntitiesThatTheRepairNames() throws IOException {
        Path file = largestTableFile();
        CrashedFolder.flipBit(file, 8 * Files.size(file) / 2);
        assertThat(Verification.of(folder).faults())
                .singleElement()
                .asString()
                .contains("checksum", file.getFileName().toString());

        List<String> losses = repair().losses();

        assertThat(losses).hasSize(1);
        Matcher range = Pattern.compile(
                        "entities of account/Kept from \\('p', '(\\w+)'\\) up to \\('p', '(\\w+)'\\) may.*")
                .matcher(losses.get(0));
        assertThat(range.matches()).as(losses.get(0)).isTrue();
        try (TableEngine engine = CrashedFolder.open(folder, InstantSource.system())) {
            NavigableMap<EntityKey, Long> found = new TreeMap<>(CrashedFolder.scan(engine));
            NavigableMap<EntityKey, Long> expected = new TreeMap<>(crashed.timestamps);
            Stream.of(found, expected)
                    .forEach(rows -> rows.subMap(new EntityKey("p", range.group(1)), new EntityKey("p", range.group(2)))
                            .clear());
            assertThat(found).isEqualTo(expected).hasSizeGreaterThan(crashed.timestamps.size() * 8 / 10);
            assertThat(engine.catalogue()
                            .find(CrashedFolder.ACCOUNT, CrashedFolder.DELETED)
                            .join())
                    .isEmpty();
        }
    }

    @Test
    @Timeout(60)
    void aCompactionThatMeetsDamageStopsTheWritingAndSaysWhy() throws IOException, InterruptedException {
        CrashedFolder.flipBit(largestTableFile(), 8 * Files.size(largestTableFile()) / 2);
        // Each start moves the log into a file, and four such files are compacted.
        for (int start = 0; start < 4; start++) {
            try (Store store = RocksStore.open(folder, 48 << 20)) {
                store.commit(List.of(put(StoreKeys.expiryTime(), new byte[0]))).join();
            }
        }

        try (Store store = RocksStore.open(folder, 48 << 20)) {
            while (store.trouble().isEmpty()) {
                Thread.sleep(10);
            }
            assertThat(store.trouble().orElseThrow().reason()).contains("damaged", "tablerock verify");
            assertThat(store.commit(List.of(put(StoreKeys.expiryTime(), new byte[0])))
                            .join())
                    .isEqualTo(new CommitResult.Unavailable(
                            store.trouble().orElseThrow().reason()));
        }
    }

    @Test
    void aLostLogIsCountedInWrites() throws IOException {
        Files.delete(CrashedFolder.files(folder, "\\d+\\.log").get(0));

        assertThatThrownBy(() -> RocksStore.open(folder, 48 << 20))
                .hasMessageContainingAll("or more acknowledged writes", "tablerock verify");
        assertThat(repair().losses())
                .singleElement()
                .asString()
                .matches(CrashedFolder.LOGGED_WRITES + " or more acknowledged writes are gone.*");
    }

    /** Opening it as a new one would take a log that has lost its end for the whole. */
    @Test
    void aDatabaseWithNothingBesideItIsNotTakenForANewOne() throws IOException {
        for (String name : List.of("FORMAT", "SYNCED", "LOCK")) {
            Files.delete(folder.resolve(name));
        }

        assertThat(Verification.of(folder).faults()).singleElement().asString().contains("SYNCED");
        assertThatThrownBy(() -> RocksStore.open(folder, 48 << 20))
                .hasMessageContainingAll("SYNCED", "tablerock verify");
        assertThat(repair().losses()).isEmpty();
        try (TableEngine engine = CrashedFolder.open(folder, InstantSource.system())) {
            assertThat(CrashedFolder.scan(engine)).isEqualTo(crashed.timestamps);
        }
    }

    @Test
    void rowsThatMakeNoSenseAreFoundAndLeftOut() {
        TableRecord kept;
        try (TableEngine engine = CrashedFolder.open(folder, InstantSource.system())) {
            kept = CrashedFolder.kept(engine).record();
        }
        TableRecord deleted = new TableRecord(TableName.of("Undead"), 77);
        byte[] entity = StoreKeys.entity(kept.id(), new EntityKey("odd", "row"));
        try (Store store = RocksStore.open(folder, 48 << 20)) {
            store.commit(List.of(
                            put(entity, new byte[] {9, 9}),
                            put(StoreKeys.entity(5, new EntityKey("p", "r")), new byte[0]),
                            put(StoreKeys.indexEntry(kept.indexes().get(0).id(), new byte[] {1}, entity), new byte[0]),
                            put(new byte[] {'Z', 0}, new byte[0]),
                            put(StoreKeys.table(CrashedFolder.ACCOUNT, deleted.name()), deleted.encode()),
                            put(StoreKeys.entity(deleted.id(), new EntityKey("p", "r")), new byte[0]),
                            put(StoreKeys.reclaimJob(deleted.id()), new byte[0])))
                    .join();
        }

        assertThat(Verification.of(folder).faults())
                .containsExactlyInAnyOrder(
                        "malformed entities in account/" + KEPT + ": 1",
                        "entities that belong to no table: 1",
                        "the index on Number of account/" + KEPT + " has 1 wrong entries, and lacks 0",
                        "malformed records: 1",
                        "records of the deleted table account/Undead: 1");
        assertThat(repair().losses()).hasSize(4);
        assertThat(Verification.of(folder)).isEqualTo(new Verification(1, crashed.timestamps.size(), List.of()));
    }

    /** The records of all tables may share one block. */
    @Test
    void theRowsOfATableWhoseRecordIsLostCanBeKept() {
        long id;
        try (TableEngine engine = CrashedFolder.open(folder, InstantSource.system())) {
            id = CrashedFolder.kept(engine).record().id();
        }
        try (Store store = RocksStore.open(folder, 48 << 20)) {
            store.commit(List.of(new Mutation.Delete(StoreKeys.table(CrashedFolder.ACCOUNT, KEPT), Condition.NONE)))
                    .join();
        }
        try (Repair without = new Repair(folder, null)) {
            assertThat(without.plan().leavesOrphans()).isTrue();
        }

        Repair.Plan plan = repair("other");

        assertThat(plan.leavesOrphans()).isFalse();
        assertThat(plan.tables()).containsExactly("other/recovered" + id);
        assertThat(Verification.of(folder)).isEqualTo(new Verification(1, crashed.timestamps.size(), List.of()));
        try (TableEngine engine = CrashedFolder.open(folder, InstantSource.system())) {
            Table table = engine.catalogue()
                    .find("other", TableName.of("recovered" + id))
                    .join()
                    .orElseThrow();
            assertThat(engine.entities()
                            .get(table, crashed.timestamps.firstKey())
                            .join()
                            .orElseThrow()
                            .timestamp())
                    .isEqualTo(crashed.timestamps.firstEntry().getValue());
        }
    }

    @Test
    void anIndexThatLacksAnEntryIsFound() {
        try (Store store = RocksStore.open(folder, 48 << 20)) {
            TableRecord kept = TableRecord.decode(store.get(StoreKeys.table(CrashedFolder.ACCOUNT, KEPT))
                    .join()
                    .orElseThrow()
                    .value());
            byte[] properties = new PropertyList.Builder()
                    .add("Number", Value.of(1))
                    .build()
                    .bytes();
            store.commit(List.of(put(StoreKeys.entity(kept.id(), new EntityKey("un", "indexed")), properties)))
                    .join();
        }

        assertThat(Verification.of(folder).faults())
                .singleElement()
                .asString()
                .endsWith("0 wrong entries, and lacks 1");
        assertThat(repair().losses()).isEmpty();
        assertThat(Verification.of(folder).faults()).isEmpty();
    }

    private Path largestTableFile() throws IOException {
        return Collections.max(
                CrashedFolder.files(folder, ".*sst"),
                Comparator.comparingLong(file -> file.toFile().length()));
    }

    private Repair.Plan repair() {
        return repair(null);
    }

    private Repair.Plan repair(String orphanAccount) {
        try (Repair repair = new Repair(folder, orphanAccount)) {
            Repair.Plan plan = repair.plan();
            repair.apply(Instant.now());
            return plan;
        }
    }

    private static Mutation put(byte[] key, byte[] value) {
        return new Mutation.Put(key, Condition.NONE, 1, value);
    }
}

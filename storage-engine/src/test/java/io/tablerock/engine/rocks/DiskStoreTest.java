package io.tablerock.engine.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreContract;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class DiskStoreTest extends StoreContract {
    private static final long MEMORY_BYTES = 48 << 20;

    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    @Override
    protected Store open() {
        return RocksStore.open(folder, MEMORY_BYTES);
    }

    @Test
    void reopensWithItsDataAndTheGreatestVersionItEverHeld() {
        commit(put("b", Condition.ABSENT, 7, "kept"), put("c", Condition.ABSENT, 9, "gone"));
        commit(new Mutation.Delete(key("c"), Condition.NONE));
        store.close();
        store = open();

        assertThat(store.get(key("b")).join().orElseThrow().version()).isEqualTo(7);
        assertThat(contents()).containsExactly("b=kept@7");
        assertThat(store.versionFloor()).isEqualTo(9);
    }

    @Test
    @Timeout(60)
    void theBallastOfDataThatHasGoneIsGivenBack() throws IOException, InterruptedException {
        store.close();
        Path ballast = Files.write(folder.resolve("BALLAST"), new byte[20 << 20]);
        store = open();

        while (Files.size(ballast) == 20 << 20) {
            Thread.sleep(20);
        }
        assertThat(Files.size(ballast)).isBetween(1L << 20, 4L << 20);
    }

    @Test
    void refusesAFolderOfAnotherFormat() throws IOException {
        store.close();
        Files.writeString(folder.resolve("FORMAT"), "tablerock data format 2\n");

        assertThatThrownBy(this::open).isInstanceOf(StoreException.class).hasMessageContaining("newer Tablerock");
    }

    @Test
    void doesNotStartAfreshWhenTheDatabaseHasVanished() throws IOException {
        store.close();
        Files.move(folder.resolve("rocksdb"), elsewhere.resolve("moved"));

        assertThatThrownBy(this::open).isInstanceOf(StoreException.class).hasMessageContaining("cannot open");
    }

    @Test
    void aFolderThatHasLostItsFormatFileKeepsItsData() throws IOException {
        commit(put("b", Condition.ABSENT, 7, "kept"));
        store.close();
        Files.delete(folder.resolve("FORMAT"));

        store = open();

        assertThat(contents()).containsExactly("b=kept@7");
        assertThat(folder.resolve("FORMAT")).exists();
    }

    /** A first start that is cut short leaves the mark, with or without the database. */
    @Test
    void aFirstStartIsTakenUpAgain() throws IOException {
        store.close();
        Files.delete(folder.resolve("FORMAT"));
        open().close();
        Files.delete(folder.resolve("FORMAT"));
        Files.move(folder.resolve("rocksdb"), elsewhere.resolve("moved"));

        store = open();

        commit(put("b", Condition.ABSENT, 7, "kept"));
        assertThat(contents()).containsExactly("b=kept@7");
    }

    @Test
    void readsAreRightWhenTheDataIsFarLargerThanMemory() {
        store.close();
        store = RocksStore.open(folder, 3 << 20);
        Random random = new Random(7);
        TreeMap<String, Long> model = new TreeMap<>();
        for (long version = 1; version <= 1500; version++) {
            int first = 10_000 + random.nextInt(8000);
            boolean deleting = random.nextInt(8) == 0;
            List<Mutation> run = new ArrayList<>();
            for (int i = first; i < first + (deleting ? 300 : 40); i++) {
                Long old = deleting ? model.remove("m" + i) : model.put("m" + i, version);
                Condition condition = old == null ? Condition.ABSENT : Condition.version(old);
                run.add(
                        deleting
                                ? new Mutation.Delete(key("m" + i), condition)
                                : put("m" + i, condition, version, "x".repeat(1000)));
            }
            assertThat(store.commit(run).join()).isEqualTo(CommitResult.COMMITTED);

            int probe = 10_000 + random.nextInt(8000);
            assertThat(store.get(key("m" + probe)).join().map(Versioned::version))
                    .isEqualTo(Optional.ofNullable(model.get("m" + probe)));
            assertThat(versionsIn("m" + probe, "m" + (probe + 200)))
                    .containsExactlyElementsOf(
                            model.subMap("m" + probe, "m" + (probe + 200)).values());
        }
    }

    private List<Long> versionsIn(String start, String end) {
        KeyRange range = new KeyRange(key(start), key(end));
        List<Long> fromMemory = new ArrayList<>();
        List<Long> versions = new ArrayList<>();
        try (View view = store.view()) {
            boolean complete = view.scanMemory(range, row -> fromMemory.add(row.version()));
            view.scan(range, row -> versions.add(row.version()));
            assertThat(fromMemory).isEqualTo(complete ? versions : versions.subList(0, fromMemory.size()));
        }
        return versions;
    }
}

package io.tablerock.engine.rocks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreContract;
import io.tablerock.engine.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskStoreTest extends StoreContract {
    private static final long MEMORY_BYTES = 48 << 20;

    @TempDir
    Path folder;

    @TempDir
    Path crashed;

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
    void refusesAFolderOfAnotherFormat() throws IOException {
        store.close();
        Files.writeString(folder.resolve("FORMAT"), "tablerock data format 2\n");

        assertThatThrownBy(this::open).isInstanceOf(StoreException.class).hasMessageContaining("newer Tablerock");
    }

    @Test
    void doesNotStartAfreshWhenTheDatabaseHasVanished() throws IOException {
        store.close();
        Files.move(folder.resolve("rocksdb"), crashed.resolve("moved"));

        assertThatThrownBy(this::open).isInstanceOf(StoreException.class).hasMessageContaining("cannot open");
    }

    @Test
    void opensALogWhoseLastRecordIsTorn() throws IOException {
        crashWithLog(log -> Arrays.copyOf(log, log.length - 5));
        store = RocksStore.open(crashed, MEMORY_BYTES);

        assertThat(contents()).hasSize(99);
    }

    @Test
    void refusesALogThatIsDamagedInTheMiddle() throws IOException {
        crashWithLog(log -> {
            log[new String(log, ISO_8859_1).indexOf("row 50")] ^= 1;
            return log;
        });

        assertThatThrownBy(() -> RocksStore.open(crashed, MEMORY_BYTES))
                .isInstanceOf(StoreException.class)
                .hasMessageContaining("checksum");
    }

    /** Commits 100 rows, and copies the folder as a crash would leave it, with the log changed. */
    private void crashWithLog(UnaryOperator<byte[]> damage) throws IOException {
        IntStream.range(0, 100).forEach(i -> commit(put("m" + i, Condition.ABSENT, 1, "row " + i)));
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = crashed.resolve(folder.relativize(file));
                byte[] bytes = Files.readAllBytes(file);
                Files.createDirectories(copy.getParent());
                Files.write(copy, file.toString().endsWith(".log") ? damage.apply(bytes) : bytes);
            }
        }
        store.close();
    }
}

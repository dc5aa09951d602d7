package io.tablerock.engine.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.TableEngine;
import io.tablerock.engine.store.StoreException;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.PropertyList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Damages each kind of file in many places. Every read must then be right or fail, whatever makes one fail must be found
 * by verify, and a repair must yield a sound folder that lacks nothing but what it said.
 */
class DamageTest {
    /** Random places for each kind of damage. */
    private static final int PLACES = Integer.getInteger("tablerock.damages", 2);

    private static final String LOG = "\\d+\\.log";

    @TempDir
    static Path shared;

    private static CrashedFolder original;

    private final Random random = new Random(Long.getLong("tablerock.seed", 1));

    @FunctionalInterface
    private interface Damage {
        void doTo(Path file) throws IOException;
    }

    @BeforeAll
    static void crash() throws IOException {
        original = new CrashedFolder(shared);
    }

    @Test
    void aCrashAloneIsNoDamage() throws IOException {
        assertThat(isNoticed(only(LOG), "nothing", file -> {})).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {LOG, "MANIFEST.*", "CURRENT", "SYNCED", "\\d+\\.sst"})
    void anyFileMayLoseABitItsEndOrItself(String names) throws IOException {
        List<Path> files = CrashedFolder.files(original.path, names);
        for (int i = 0; i < PLACES; i++) {
            Path file = files.get(random.nextInt(files.size()));
            long bit = random.nextLong(8 * Files.size(file));
            boolean noticed = isNoticed(file, "bit " + bit, copy -> CrashedFolder.flipBit(copy, bit));
            // Only a table file has bytes that mean nothing, in its footer.
            assertThat(noticed || names.endsWith("sst"))
                    .as("bit %d of %s", bit, file)
                    .isTrue();
            long length = random.nextLong(Files.size(file));
            var unused = isNoticed(file, "length " + length, copy -> CrashedFolder.truncate(copy, length));
        }
        assertThat(isNoticed(files.get(0), "removal", Files::delete)).isTrue();
    }

    /** The index, the filter and the footer are a small part of the file, which random places would mostly miss. */
    @Test
    void theEndOfATableFileMayLoseABit() throws IOException {
        Path file = CrashedFolder.files(original.path, ".*sst").get(0);
        for (int i = 0; i < 2 * PLACES; i++) {
            long bit = 8 * Files.size(file) - 1 - random.nextInt(8 * 3000);
            var unused = isNoticed(file, "bit " + bit, copy -> CrashedFolder.flipBit(copy, bit));
        }
    }

    /** RocksDB takes most of these for a write that a crash tore. */
    @Test
    void theEndOfTheLogCannotGoUnnoticed() throws IOException {
        Path log = only(LOG);
        List<Integer> fragments = CrashedFolder.fragments(log);
        for (int start : fragments.subList(Math.max(0, fragments.size() - PLACES / 2), fragments.size())) {
            for (int bit : new int[] {0, 8 * 4, 8 * 5 + 6, 8 * 6, 8 * 7}) {
                long at = 8L * start + bit;
                assertThat(isNoticed(log, "bit " + at, copy -> CrashedFolder.flipBit(copy, at)))
                        .isTrue();
            }
            for (int length : new int[] {0, start, start + 3, start + 10}) {
                assertThat(isNoticed(log, "length " + length, copy -> CrashedFolder.truncate(copy, length)))
                        .isTrue();
            }
        }
    }

    /** Some of these hide a table file, which RocksDB would then delete. */
    @Test
    void aManifestThatHasLostItsLastRecordsLosesNoData() throws IOException {
        Path manifest = only("MANIFEST.*");
        for (int start : CrashedFolder.fragments(manifest)) {
            var unused = isNoticed(manifest, "length " + start, copy -> CrashedFolder.truncate(copy, start));
        }
    }

    @Test
    void aTornWriteThatWasNeverAcknowledgedIsNoDamage() throws IOException {
        Path log = only(LOG);
        byte[] startOfARecord = Arrays.copyOf(Files.readAllBytes(log), 20);

        assertThat(isNoticed(log, "a torn write", copy -> Files.write(copy, startOfARecord, StandardOpenOption.APPEND)))
                .isFalse();
    }

    private static Path only(String names) throws IOException {
        List<Path> files = CrashedFolder.files(original.path, names);
        assertThat(files).hasSize(1);
        return files.get(0);
    }

    /** Checks all that must hold of a copy with this damage, and returns whether verify noticed it. */
    private static boolean isNoticed(Path file, String description, Damage damage) throws IOException {
        Path scratch = Files.createTempDirectory(shared, "case");
        Path folder = CrashedFolder.copy(original.path, scratch.resolve("checked"));
        damage.doTo(folder.resolve(original.path.relativize(file)));
        Map<Path, ByteBuffer> damaged = CrashedFolder.contents(folder);
        try {
            boolean noticed = !Verification.of(folder).faults().isEmpty();
            if (!servesEverything(CrashedFolder.copy(folder, scratch.resolve("served")))) {
                assertThat(noticed).as("verify finds what the server does").isTrue();
            }
            if (noticed) {
                checkRepair(folder, damaged, file.toString().matches(".*(log|sst)"));
            }
            return noticed;
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(file.getFileName() + ", " + description, failure);
        }
    }

    /** False if the start or any read fails. Whatever does not fail must be right. */
    private static boolean servesEverything(Path folder) throws IOException {
        Map<Path, ByteBuffer> before = CrashedFolder.contents(folder);
        TableEngine engine;
        try {
            engine = CrashedFolder.open(folder, InstantSource.system());
        } catch (StoreException | CompletionException refused) {
            assertThat(CrashedFolder.contents(folder).keySet())
                    .as("no evidence is destroyed")
                    .containsAll(before.keySet());
            return false;
        }
        try (engine) {
            List<Runnable> reads = new ArrayList<>();
            CrashedFolder.keys()
                    .forEach(key -> reads.add(() -> assertThat(engine.entities()
                                    .get(CrashedFolder.kept(engine), key)
                                    .join()
                                    .map(Entity::timestamp))
                            .isEqualTo(Optional.ofNullable(original.timestamps.get(key)))));
            reads.add(() -> assertThat(CrashedFolder.scan(engine)).isEqualTo(original.timestamps));
            return reads.stream().filter(DamageTest::fails).toList().isEmpty();
        }
    }

    private static boolean fails(Runnable read) {
        try {
            read.run();
            return false;
        } catch (CompletionException failure) {
            assertThat(failure).hasCauseInstanceOf(StoreException.class);
            return true;
        }
    }

    private static void checkRepair(Path folder, Map<Path, ByteBuffer> damaged, boolean mayLose) throws IOException {
        Repair.Plan plan;
        try (Repair repair = new Repair(folder, null)) {
            plan = repair.plan();
            assertThat(CrashedFolder.contents(folder))
                    .as("verifying and planning change nothing")
                    .isEqualTo(damaged);
            Map<Path, ByteBuffer> aside = CrashedFolder.contents(repair.apply(Instant.EPOCH));
            aside.put(Path.of("LOCK"), ByteBuffer.allocate(0));
            assertThat(aside).as("the old files are kept").isEqualTo(damaged);
        }
        assertThat(Verification.of(folder))
                .isEqualTo(new Verification(plan.tables().size(), plan.entities(), List.of()));
        if (!mayLose) {
            assertThat(plan.losses()).isEmpty();
        }

        // The clock is far behind, so only the folder can keep Timestamps from repeating.
        try (TableEngine engine = CrashedFolder.open(folder, InstantSource.fixed(Instant.EPOCH))) {
            engine.catalogue().create(CrashedFolder.ACCOUNT, CrashedFolder.KEPT).join();
            Map<EntityKey, Long> found = CrashedFolder.scan(engine);
            if (plan.losses().isEmpty()) {
                assertThat(found).isEqualTo(original.timestamps);
                assertThat(plan.tables()).containsExactly("account/Kept");
            }
            assertThat(original.everyTimestamp).containsAll(found.values());
            EntityWrite fresh = EntityWrite.insert(new EntityKey("new", "row"), PropertyList.EMPTY);
            assertThat(CrashedFolder.write(engine, CrashedFolder.KEPT, List.of(fresh)))
                    .isGreaterThan(Collections.max(original.everyTimestamp));
        }
    }
}

package io.tablerock.engine.verify;

import io.tablerock.engine.TableEngine;
import io.tablerock.engine.query.PageLimits;
import io.tablerock.engine.rocks.RocksStore;
import io.tablerock.engine.table.Table;
import io.tablerock.engine.table.WriteResult;
import io.tablerock.protocol.filter.FilterParser;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.Page;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A data folder as a crash leaves it, with several table files and a log, and what it must hold. Its table has an
 * index and overwritten and deleted entities, and a second table has been deleted but not yet purged.
 */
final class CrashedFolder {
    static final String ACCOUNT = "account";
    static final TableName KEPT = TableName.of("Kept");
    static final TableName DELETED = TableName.of("Deleted");
    static final int LOGGED_WRITES = 60;

    private static final int ROWS = 400;

    final Path path;
    final NavigableMap<EntityKey, Long> timestamps = new TreeMap<>();

    /** Of every write, also of those overwritten since. */
    final Set<Long> everyTimestamp = new HashSet<>();

    private final Random random = new Random(3);

    CrashedFolder(Path scratch) throws IOException {
        Path live = scratch.resolve("live");
        // Each clean stop leaves a table file. They are too few, and hold too few deletions, to be compacted.
        for (int life = 0; life < 2; life++) {
            try (TableEngine engine = open(live, InstantSource.system())) {
                engine.catalogue().create(ACCOUNT, KEPT).join();
                engine.catalogue().create(ACCOUNT, DELETED).join();
                engine.tableSettings().createIndex(ACCOUNT, KEPT, "Number").join();
                while (!kept(engine).record().indexes().get(0).ready()) {
                    LockSupport.parkNanos(1_000_000);
                }
                for (int batch = 0; batch < ROWS / 50; batch++) {
                    change(engine, 50);
                }
                write(engine, DELETED, List.of(upsert(key(life))));
            }
        }
        try (TableEngine engine = open(live, InstantSource.system())) {
            engine.catalogue().delete(ACCOUNT, DELETED).join();
        }
        try (TableEngine engine = open(live, InstantSource.system())) {
            engine.catalogue().close(); // With no purge to come, the log stays as it is.
            for (int i = 0; i < LOGGED_WRITES; i++) {
                change(engine, i % 20 == 10 ? 100 : 1);
            }
            path = copy(live, scratch.resolve("crashed"));
        }
    }

    static TableEngine open(Path folder, InstantSource clock) {
        return new TableEngine(RocksStore.open(folder, 48 << 20), clock, PageLimits.DEFAULT);
    }

    static EntityKey key(int row) {
        return new EntityKey("p", "r" + (1000 + row));
    }

    static Stream<EntityKey> keys() {
        return IntStream.range(0, ROWS).mapToObj(CrashedFolder::key);
    }

    static Table kept(TableEngine engine) {
        return engine.catalogue().find(ACCOUNT, KEPT).join().orElseThrow();
    }

    static Map<EntityKey, Long> scan(TableEngine engine) {
        Map<EntityKey, Long> found = new TreeMap<>();
        EntityKey next = null;
        do {
            Page<Entity, EntityKey> page = engine.queries()
                    .entities(kept(engine), FilterParser.parse(""), 1000, next, null)
                    .join()
                    .orElseThrow();
            page.items().forEach(entity -> found.put(entity.key(), entity.timestamp()));
            next = page.next();
        } while (next != null);
        return found;
    }

    static long write(TableEngine engine, TableName name, List<EntityWrite> writes) {
        Table table = engine.catalogue().find(ACCOUNT, name).join().orElseThrow();
        return ((WriteResult.Applied) engine.entities().write(table, writes).join()).timestamp();
    }

    static Path copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(file -> !file.endsWith("BALLAST")).toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
        return to;
    }

    /** The files of a folder whose names match a regular expression, in order. */
    static List<Path> files(Path folder, String names) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> file.getFileName().toString().matches(names))
                    .sorted()
                    .toList();
        }
    }

    static Map<Path, ByteBuffer> contents(Path folder) throws IOException {
        Map<Path, ByteBuffer> contents = new TreeMap<>();
        for (Path file : files(folder, ".*")) {
            contents.put(folder.relativize(file), ByteBuffer.wrap(Files.readAllBytes(file)));
        }
        return contents;
    }

    static void flipBit(Path file, long bit) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[(int) (bit / 8)] ^= (byte) (1 << (bit % 8));
        Files.write(file, bytes);
    }

    static void truncate(Path file, long length) throws IOException {
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) length));
    }

    /** Where each fragment of a log or a MANIFEST starts: with 4 bytes of checksum, 2 of length and 1 of type. */
    static List<Integer> fragments(Path file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        List<Integer> starts = new ArrayList<>();
        for (int at = 0; at < bytes.limit(); ) {
            starts.add(at);
            at += 7 + Short.toUnsignedInt(bytes.getShort(at + 4));
            int leftInBlock = -at & 0x7fff;
            at += leftInBlock < 7 ? leftInBlock : 0;
        }
        return starts;
    }

    private void change(TableEngine engine, int rows) {
        List<EntityWrite> writes = random.ints(0, ROWS)
                .distinct()
                .limit(rows)
                .mapToObj(CrashedFolder::key)
                .map(key -> timestamps.containsKey(key) && random.nextInt(5) == 0
                        ? EntityWrite.delete(key, IfMatch.ANY)
                        : upsert(key))
                .toList();
        long timestamp = write(engine, KEPT, writes);
        everyTimestamp.add(timestamp);
        writes.forEach(write -> timestamps.compute(
                write.key(), (key, old) -> write.action() == EntityWrite.Action.DELETE ? null : timestamp));
    }

    private EntityWrite upsert(EntityKey key) {
        byte[] pad = new byte[300];
        random.nextBytes(pad);
        PropertyList properties = new PropertyList.Builder()
                .add("Number", Value.of(key.hashCode() % 100))
                .add("Pad", Value.of(pad))
                .build();
        return new EntityWrite(EntityWrite.Action.REPLACE, key, properties, null);
    }
}

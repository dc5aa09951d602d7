package io.tablerock.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.Table;
import io.tablerock.engine.table.WriteResult;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What holds across deletions, restarts and a clock that misbehaves. */
class LifecycleTest {
    private static final EntityKey KEY = new EntityKey("p", "r");
    private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

    @TempDir
    Path folder;

    @Test
    void aTimestampNeverRepeatsAfterADeleteARestartOrAClockStep() {
        long first;
        long second;
        try (TestEngine engine = TestEngine.onDisk(folder, InstantSource.fixed(NOON))) {
            first = engine.apply(EntityWrite.insert(KEY, PropertyList.EMPTY));
            engine.apply(EntityWrite.delete(KEY, IfMatch.ANY));
            second = engine.apply(EntityWrite.insert(KEY, PropertyList.EMPTY));
            engine.apply(EntityWrite.delete(KEY, IfMatch.ANY));
        }
        try (TestEngine engine = TestEngine.onDisk(folder, InstantSource.fixed(NOON.minusSeconds(3600)))) {
            assertThat(second).isGreaterThan(first);
            assertThat(engine.apply(EntityWrite.insert(KEY, PropertyList.EMPTY)))
                    .isGreaterThan(second);
        }
    }

    @Test
    void aDeletedTableTakesNoRowsAndItsSuccessorStartsEmpty() {
        try (TestEngine engine = TestEngine.onDisk(folder, InstantSource.fixed(NOON))) {
            engine.apply(EntityWrite.insert(KEY, PropertyList.EMPTY));
            Catalogue catalogue = engine.engine.catalogue();
            assertThat(catalogue
                            .delete(TestEngine.ACCOUNT, TableName.of("THINGS"))
                            .join())
                    .isTrue();
            assertThat(engine.write(EntityWrite.insert(new EntityKey("p", "late"), PropertyList.EMPTY)))
                    .isEqualTo(new WriteResult.Refused(ServiceError.TABLE_NOT_FOUND.failure()));
            assertThat(engine.engine
                            .queries()
                            .entities(engine.table, Filter.ALL, 10, null, null)
                            .join())
                    .isEmpty();

            assertThat(catalogue.create(TestEngine.ACCOUNT, TestEngine.NAME).join())
                    .isTrue();
            Table successor =
                    catalogue.find(TestEngine.ACCOUNT, TestEngine.NAME).join().orElseThrow();
            assertThat(engine.engine
                            .queries()
                            .entities(successor, Filter.ALL, 10, null, null)
                            .join()
                            .orElseThrow()
                            .items())
                    .isEmpty();
        }
    }

    @Test
    @Timeout(30)
    void rowsLeftByAnInterruptedDeletionAreReclaimedAfterARestart() throws InterruptedException {
        byte[] row;
        byte[] job;
        try (TestEngine engine = TestEngine.onDisk(folder, InstantSource.system())) {
            row = StoreKeys.entity(engine.table.id(), KEY);
            job = StoreKeys.reclaimJob(engine.table.id());
            engine.apply(EntityWrite.insert(KEY, PropertyList.EMPTY));
            engine.store.purgesFail = true;
            engine.engine
                    .catalogue()
                    .delete(TestEngine.ACCOUNT, TestEngine.NAME)
                    .join();
            assertThat(engine.store.get(row).join()).isPresent();
        }
        try (TestEngine engine = TestEngine.onDisk(folder, InstantSource.system())) {
            while (engine.store.get(job).join().isPresent()) {
                Thread.sleep(10);
            }
            assertThat(engine.store.get(row).join()).isEmpty();
        }
    }
}

package io.tablerock.engine.rocks;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Reopening, set off without a real fault. {@code IoErrorsIT} brings those. */
class DiskVolumeTest {
    private static final byte[] KEY = {'k', 0};

    @Test
    @Timeout(60)
    void aViewOutlivesItsDatabaseAndWritingResumesOnceItIsClosed(@TempDir Path folder) throws InterruptedException {
        try (DiskVolume volume = DiskVolume.open(folder, 48 << 20);
                GroupCommitter committer = new GroupCommitter(volume)) {
            assertThat(put(committer, 1)).isEqualTo(CommitResult.COMMITTED);
            Database failed = volume.using(database -> database);

            try (View view = failed.view(new HitRate())) {
                assertThat(put(committer, 2)).isEqualTo(CommitResult.COMMITTED);
                failed.refuseWrites(DiskTrouble.FAILING);
                while (volume.using(failed::equals)) {
                    Thread.sleep(10);
                }

                assertThat(view.get(KEY).map(Versioned::version)).contains(1L);
                assertThat(versionIn(volume)).hasValue(2);
                assertThat(put(committer, 3)).isEqualTo(new CommitResult.Unavailable(DiskTrouble.FAILING));
            }
            while (volume.using(Database::refusal).isPresent()) {
                Thread.sleep(10);
            }

            assertThat(versionIn(volume)).hasValue(2);
            assertThat(put(committer, 4)).isEqualTo(CommitResult.COMMITTED);
            assertThat(versionIn(volume)).hasValue(4);
        }
    }

    private static CommitResult put(GroupCommitter committer, long version) {
        return committer
                .submit(List.of(new Mutation.Put(KEY, Condition.NONE, version, new byte[0])), Purpose.ADD)
                .join();
    }

    private static OptionalLong versionIn(Volume volume) {
        return StoredValue.version(volume.using(database -> database.reader.read(KEY)));
    }
}

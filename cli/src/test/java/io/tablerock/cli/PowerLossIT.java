package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A kill leaves the page cache intact, so here each is followed by the loss of all that was not synced. */
@NeedsRoot
@Timeout(value = 1, unit = TimeUnit.HOURS)
class PowerLossIT {
    @TempDir
    Path scratch;

    @Test
    void aPowerCutLosesNothingThatWasAcknowledged() throws IOException {
        try (ScratchDisk disk = new ScratchDisk(scratch, 1024)) {
            new Crashes(disk.dataFolder(), Map.of(), disk::cutPower).run(Integer.getInteger("tablerock.kills", 6));
        }
    }

    /** The control: without it, a power cut that discarded nothing would pass for a sound server. */
    @Test
    void theSameTestFailsIfTheLogIsNotSynced() throws IOException {
        DiskFaults faults = new DiskFaults(scratch);
        faults.start(DiskFaults.Fault.SKIPPED_SYNCS, "*.log");
        try (ScratchDisk disk = new ScratchDisk(scratch, 1024)) {
            // The server notices the loss itself if its mark reached the disk.
            assertThatThrownBy(() -> new Crashes(disk.dataFolder(), faults.environment(), disk::cutPower).run(6))
                    .isInstanceOf(AssertionError.class)
                    .message()
                    .containsAnyOf(Writers.BROKEN_PROMISE, "or more acknowledged writes");
        }
    }
}

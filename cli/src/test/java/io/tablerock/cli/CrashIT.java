package io.tablerock.cli;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class CrashIT {
    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void sigkillLosesNothingThatWasAcknowledged(@TempDir Path folder) {
        new Crashes(folder, Map.of(), () -> {}).run(Integer.getInteger("tablerock.kills", 4));
    }
}

package io.tablerock.server.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.protocol.model.ByteWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs Jazzer on every parser, in a JVM of its own so that its instrumentation slows no other test. The run is short,
 * unless {@code -Dtablerock.fuzzSeconds} asks for a long one.
 */
class FuzzTest {
    private static final int SECONDS = Integer.getInteger("tablerock.fuzzSeconds", 0);
    private static final int SHORT_RUN_INPUTS = 5000;

    /** Whose coverage guides the fuzzer. Instrumenting takes most of a short run, which so does without the engine's. */
    private static final String GUIDING_CODE = SECONDS == 0 ? "io.tablerock.protocol.**" : "io.tablerock.**";

    static List<Target> seedsAreAccepted() {
        return Fuzzer.TARGETS;
    }

    /** A seed that is refused would leave the fuzzer outside its parser. */
    @ParameterizedTest
    @MethodSource
    void seedsAreAccepted(Target target) {
        assertThat(target.seeds()).isNotEmpty().allSatisfy(target.check());
    }

    @Test
    void noInputCrashesOrHangsAParserOrReadsBackChanged(@TempDir Path corpus) throws IOException, InterruptedException {
        writeSeeds(corpus);
        Path log = Path.of("target", "fuzz.log");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=" + (SECONDS == 0 ? 1 : 4),
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Fuzzer.class.getName(),
                "--instrumentation_includes=" + GUIDING_CODE,
                "--custom_hook_includes=" + GUIDING_CODE,
                "--reproducer_path=target",
                "-artifact_prefix=target/",
                "-seed=" + Long.getLong("tablerock.seed", 1),
                "-timeout=60",
                "-max_len=4096"));
        command.add(SECONDS == 0 ? "-runs=" + SHORT_RUN_INPUTS : "-max_total_time=" + SECONDS);
        command.add(corpus.toString());

        Process jazzer = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        int status = jazzer.waitFor();

        String output = Files.readString(log, ISO_8859_1);
        String ending = output.substring(Math.max(0, output.length() - 6000));
        assertThat(status).as(ending).isZero();
        assertThat(ending).containsPattern("Done \\d+ runs");
    }

    private static void writeSeeds(Path corpus) throws IOException {
        for (int target = 0; target < Fuzzer.TARGETS.size(); target++) {
            List<byte[]> seeds = Fuzzer.TARGETS.get(target).seeds();
            for (int i = 0; i < seeds.size(); i++) {
                Files.write(
                        corpus.resolve(target + "-" + i),
                        new ByteWriter(0).put(target).put(seeds.get(i)).toArray());
            }
        }
    }
}

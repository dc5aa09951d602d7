package io.tablerock.server.monitor;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.tablerock.engine.store.Workers;
import io.tablerock.protocol.model.Ticks;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes a line of JSON for each request, from a thread of its own. A log that cannot keep up, or cannot be written,
 * loses lines and counts them; it never holds up a request.
 */
public final class AccessLog implements RequestObserver, AutoCloseable {
    private static final Path STANDARD_OUTPUT = Path.of("-");
    private static final int QUEUED_MAX = 8192;
    private static final int LINES_PER_WRITE_MAX = 256;
    private static final int CLOSING_SECONDS = 1;
    private static final Logger LOG = LoggerFactory.getLogger(AccessLog.class);

    /** In ASCII, so that nothing which some reader takes for a line break stays as it is. */
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .rootValueSeparator("")
            .build();

    private final OutputStream out;
    private final BlockingQueue<FinishedRequest> queue = new ArrayBlockingQueue<>(QUEUED_MAX);
    private final LongAdder lost = new LongAdder();
    private final ExecutorService writer = Workers.bounded("access-log", 1, 1);

    /** Only the writer's thread touches it. */
    private boolean failing;

    AccessLog(OutputStream out) {
        this.out = out;
        writer.execute(this::writeUntilClosed);
    }

    /** Appends to a file, or to standard output if it is {@code -}. Throws {@link IllegalArgumentException} if it cannot. */
    public static AccessLog open(Path file) {
        try {
            return new AccessLog(file.equals(STANDARD_OUTPUT) ? System.out : new FileOutputStream(file.toFile(), true));
        } catch (FileNotFoundException unwritable) {
            throw new IllegalArgumentException("cannot write the access log " + unwritable.getMessage(), unwritable);
        }
    }

    @Override
    public void finished(FinishedRequest request) {
        // A container's runtime asks every few seconds.
        boolean routine = request.status() == 200 && request.operation().equals(OperationNames.HEALTH);
        if (!routine && !queue.offer(request)) {
            lost.increment();
        }
    }

    long linesLost() {
        return lost.sum();
    }

    /** Gives the lines that are waiting a moment to be written. */
    @Override
    public void close() {
        writer.shutdownNow();
        try {
            var unused = writer.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void writeUntilClosed() {
        try {
            while (true) {
                writeFrom(queue.take());
            }
        } catch (InterruptedException closing) {
            while (!queue.isEmpty()) {
                writeFrom(queue.remove());
            }
        }
        try {
            if (out instanceof FileOutputStream) {
                out.close();
            }
        } catch (IOException failure) {
            LOG.warn("Cannot close the access log", failure);
        }
    }

    private void writeFrom(FinishedRequest first) {
        List<FinishedRequest> requests = new ArrayList<>(List.of(first));
        queue.drainTo(requests, LINES_PER_WRITE_MAX - 1);
        try {
            out.write(linesOf(requests));
            failing = false;
        } catch (IOException failure) {
            lost.add(requests.size());
            if (!failing) {
                LOG.warn("Cannot write the access log, reason={}", failure.getMessage());
            }
            failing = true;
        }
    }

    private static byte[] linesOf(List<FinishedRequest> requests) throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream(320 * requests.size());
        try (JsonGenerator json = JSON.createGenerator(lines)) {
            for (FinishedRequest request : requests) {
                json.writeStartObject();
                json.writeStringField("time", Ticks.formatInFull(request.time()));
                json.writeStringField("id", request.id());
                json.writeStringField("client", request.client().getHostAddress());
                json.writeStringField("account", request.account());
                json.writeStringField("method", request.method());
                json.writeStringField("path", request.path());
                json.writeStringField("operation", request.operation());
                json.writeNumberField("status", request.status());
                json.writeStringField("error", request.errorCode());
                json.writeNumberField("micros", request.nanos() / 1000);
                json.writeStringField("clientRequestId", request.clientRequestId());
                json.writeEndObject();
                json.writeRaw('\n');
            }
        }
        return lines.toByteArray();
    }
}

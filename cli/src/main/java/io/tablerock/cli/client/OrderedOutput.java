package io.tablerock.cli.client;

import static java.util.Objects.requireNonNull;

import io.tablerock.cli.console.Progress;
import io.tablerock.interchange.format.QueryPage;
import io.tablerock.interchange.spool.Spool;
import io.tablerock.protocol.http.Body;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes the pages of a {@link ParallelScan} in key order. The earliest lane that has not ended writes straight through,
 * and later ones wait in a spool. While the output blocks, so do all the readers.
 */
public final class OrderedOutput implements AutoCloseable {
    private final UnaryOperator<Body> preparation;
    private final Consumer<Body> output;
    private final Progress progress;

    // All guarded by this, as are the fields of the lanes.
    private final Spool spool;
    private @Nullable Lane head;
    private long rows;

    /** Each reader gives its pages' JSON lines to {@code preparation}, and {@code output} gets the results in order. */
    public OrderedOutput(UnaryOperator<Body> preparation, Consumer<Body> output, Path spoolFolder, Progress progress) {
        this.preparation = preparation;
        this.output = output;
        this.progress = progress;
        spool = new Spool(spoolFolder);
    }

    public synchronized ParallelScan.Lane firstLane() {
        head = new Lane();
        return head;
    }

    public synchronized long rows() {
        return rows;
    }

    /** Nothing reaches the output after this. */
    @Override
    public synchronized void close() {
        head = null;
        spool.close();
    }

    private synchronized boolean write(Lane lane, Body page, int count) {
        if (lane == head) {
            output.accept(page);
        } else if (head != null) {
            long start = spool.end();
            spool.append(page);
            lane.waiting.add(new Extent(start, spool.end()));
        }
        rows += count;
        progress.advance(count);
        return head != null;
    }

    private synchronized Lane insertAfter(Lane lane) {
        Lane forked = new Lane();
        forked.next = lane.next;
        lane.next = forked;
        return forked;
    }

    private synchronized void finish(Lane lane) {
        lane.ended = true;
        while (head != null && head.ended) {
            head = head.next;
            if (head != null) {
                head.waiting.forEach(this::replay);
            }
        }
    }

    private void replay(Extent extent) {
        ByteBuffer page = requireNonNull(spool.read(extent.start, extent.end).next());
        output.accept(new Body(page.array(), page.arrayOffset(), page.limit()));
    }

    private record Extent(long start, long end) {}

    private final class Lane implements ParallelScan.Lane {
        private final List<Extent> waiting = new ArrayList<>();
        private @Nullable Lane next;
        private boolean ended;

        @Override
        public boolean accept(QueryPage page) {
            return write(this, preparation.apply(Body.of(page.lines())), page.count());
        }

        @Override
        public Lane fork() {
            return insertAfter(this);
        }

        @Override
        public void end() {
            finish(this);
        }
    }
}

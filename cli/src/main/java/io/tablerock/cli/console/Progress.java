package io.tablerock.cli.console;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on stderr if that is a terminal, and otherwise nothing. Closing it wipes it. Safe from any thread. */
public final class Progress implements AutoCloseable {
    /** For a total that is not known. */
    public static final long UNKNOWN = -1;
    /** Shows nothing, for when data goes to the same terminal. */
    public static final Progress NONE = new Progress(null);

    private static final int WIDTH = 79;
    private static final String WIPE_LINE = "\r\033[K";

    private final @Nullable ProgressBar bar;

    private Progress(@Nullable ProgressBar bar) {
        this.bar = bar;
    }

    public static Progress ofRows(String task, long total) {
        return start(task, total, " rows", 1);
    }

    public static Progress ofBytes(String task, long total) {
        return start(task, total, " MB", 1_000_000);
    }

    public static Progress ofPercent(String task) {
        return start(task, 100, "", 1);
    }

    public void advance(long amount) {
        if (bar != null) {
            bar.stepBy(amount);
        }
    }

    /** {@code in}, advancing this bar by the bytes read from it. */
    public InputStream watch(InputStream in) {
        return bar == null
                ? in
                : new FilterInputStream(in) {
                    @Override
                    public int read(byte[] bytes, int offset, int length) throws IOException {
                        int count = super.read(bytes, offset, length);
                        advance(Math.max(count, 0));
                        return count;
                    }
                };
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            Stderr.print(WIPE_LINE);
        }
    }

    private static Progress start(String task, long total, String unit, long unitSize) {
        if (!Terminal.STDERR.isAttached()) {
            return NONE;
        }
        return new Progress(new ProgressBarBuilder()
                .setTaskName(Terminal.printable(task))
                .setInitialMax(total)
                .setUnit(unit, unitSize)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200)
                .setConsumer(new DelegatingProgressBarConsumer(text -> Stderr.print(WIPE_LINE + text), WIDTH))
                .build());
    }
}

package io.tablerock.engine.query;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.View;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;

/** A walk over every row in some key ranges. */
final class RangeWalk implements Walk {
    private final View view;

    /** What is left to walk. */
    private final Deque<KeyRange> ranges;

    RangeWalk(View view, Collection<KeyRange> ranges) {
        this.view = view;
        this.ranges = new ArrayDeque<>(ranges);
    }

    @Override
    public boolean resume(PageFill page) {
        while (!ranges.isEmpty()) {
            view.scan(ranges.getFirst(), page);
            if (!leaveRange(page)) {
                return false;
            }
        }
        return true;
    }

    /** As {@link #resume}, but never blocks. False if memory lacks a row, and the page is then of no further use. */
    boolean tryInMemory(PageFill page) {
        while (!ranges.isEmpty()) {
            if (!view.scanMemory(ranges.getFirst(), page)) {
                return false;
            }
            if (!leaveRange(page)) {
                break;
            }
        }
        return true;
    }

    @Override
    public int heldBytes() {
        return ranges.stream()
                .mapToInt(range -> Walk.heapBytesOf(range.start()) + Walk.heapBytesOf(range.end()))
                .sum();
    }

    Deque<KeyRange> rest() {
        return ranges;
    }

    /** False if the page stopped within the first range, which then begins there. */
    private boolean leaveRange(PageFill page) {
        KeyRange range = ranges.removeFirst();
        byte[] stopKey = page.stopKey();
        if (stopKey != null) {
            ranges.addFirst(range.from(stopKey));
        }
        return stopKey == null;
    }
}

package io.tablerock.engine.rocks;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Says whether to look in memory before going to the disk. A look that misses is wasted, so while most do, only a few
 * reads try, to notice when that changes. Threads update the score without a lock: a lost update does no harm.
 */
final class HitRate {
    private static final int SCORE_MAX = 32;
    private static final int READS_PER_SAMPLE = 16;

    private int score = SCORE_MAX;

    boolean isWorthTrying() {
        return score > SCORE_MAX / 2 || ThreadLocalRandom.current().nextInt(READS_PER_SAMPLE) == 0;
    }

    /** Returns {@code hit}. */
    boolean record(boolean hit) {
        int next = Math.max(0, Math.min(SCORE_MAX, score + (hit ? 1 : -1)));
        if (next != score) {
            score = next;
        }
        return hit;
    }
}

package io.tablerock.benchmark;

import org.jspecify.annotations.Nullable;

/**
 * A request, and what its answer must be like.
 *
 * @param marker text that the body must hold {@code times} times
 */
record Call(String request, int status, String marker, int times) {
    /** Throws unless the answer is right. {@code body} is null when it was not kept. */
    void check(int actualStatus, @Nullable String body) {
        int found = body == null ? times : count(body);
        if (actualStatus != status || found != times) {
            String excerpt = body == null ? "" : body.substring(0, Math.min(400, body.length()));
            throw new WrongAnswer("%s: wanted %d with %d of '%s', got %d with %d: %s"
                    .formatted(
                            request.substring(0, request.indexOf('\r')),
                            status,
                            times,
                            marker,
                            actualStatus,
                            found,
                            excerpt));
        }
    }

    private int count(String body) {
        int found = 0;
        for (int at = marker.isEmpty() ? -1 : body.indexOf(marker); at >= 0; at = body.indexOf(marker, at + 1)) {
            found++;
        }
        return found;
    }

    static final class WrongAnswer extends RuntimeException {
        WrongAnswer(String message) {
            super(message);
        }
    }
}

package io.tablerock.server.monitor;

import java.net.InetAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What may be told of a request once its answer is on its way. It holds no credential, and all of its text is short, so it
 * can be kept or shown.
 *
 * @param time when it arrived, in ticks
 * @param id its {@code x-ms-request-id}
 * @param account null unless it names one that exists
 * @param path without the query, where a signature would be
 * @param operation one of a fixed set of names, so never a user's text
 * @param errorCode why it was refused, if it was; a batch that failed has one, though its status is 202
 * @param nanos from the arrival of its headers until the answer was ready
 */
public record FinishedRequest(
        long time,
        String id,
        @Nullable String clientRequestId,
        InetAddress client,
        @Nullable String account,
        String method,
        String path,
        String operation,
        int status,
        @Nullable String errorCode,
        long nanos) {
    private static final int PATH_LENGTH_MAX = 512;
    private static final int WORD_LENGTH_MAX = 64;

    /** A few names, unless what follows them could be more of a key in base64, escaped or not. */
    private static final Pattern NAMES = Pattern.compile("(/[A-Za-z0-9$-]{0,63}+){1,3}+(?![A-Za-z0-9+/=%])");

    public FinishedRequest {
        clientRequestId = clientRequestId == null ? null : abridged(clientRequestId, WORD_LENGTH_MAX);
        method = abridged(method, WORD_LENGTH_MAX);
        path = abridged(path, PATH_LENGTH_MAX);
    }

    /** As far as a path spells an account and a table. A client that failed may have put its SAS or key there. */
    public static String namesIn(String path) {
        Matcher names = NAMES.matcher(path);
        return names.lookingAt() ? names.group() : "...";
    }

    private static String abridged(String text, int lengthMax) {
        return text.length() <= lengthMax ? text : text.substring(0, lengthMax) + "...";
    }
}

package io.tablerock.protocol.odata;

import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.SortableText;
import java.util.Base64;

/**
 * Where the next page starts, in Azure's shape: {@code 1!<length>!<base64 of a key>}. A token holds the key and nothing
 * else, so any server can resume from it at any time; and it is never empty, which would stop the JavaScript SDK.
 */
final class ContinuationToken {
    private ContinuationToken() {}

    static String of(String key) {
        String encoded = Base64.getEncoder()
                .encodeToString(SortableText.encode(key))
                .replace('=', '-')
                .replace('+', '*')
                .replace('/', '_');
        return "1!" + encoded.length() + "!" + encoded;
    }

    /** Throws a 400 for anything that {@link #of} does not return for some legal key. */
    static String keyOf(String token) {
        String encoded = token.substring(token.lastIndexOf('!') + 1);
        try {
            byte[] bytes = Base64.getDecoder()
                    .decode(encoded.replace('-', '=').replace('*', '+').replace('_', '/'));
            String key = SortableText.decode(bytes, 0, bytes.length);
            if (EntityKey.isLegal(key) && of(key).equals(token)) {
                return key;
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
            throw ServiceError.INVALID_INPUT.exception();
        }
        throw ServiceError.INVALID_INPUT.exception();
    }
}

package io.tablerock.protocol.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.ServiceError;

/** The two schemes in which a client signs each request with an account key. */
public enum SharedKey {
    FULL("SharedKey "),
    /** Signs the date and the resource, but not the verb. */
    LITE("SharedKeyLite ");

    private final String prefix;

    SharedKey(String prefix) {
        this.prefix = prefix;
    }

    /** What an {@code Authorization} header claims. */
    public record Credential(SharedKey scheme, String account, String signature) {
        @Override
        public String toString() {
            return scheme.prefix + account;
        }
    }

    /** Throws a 400 unless the header is {@code <scheme> <account>:<signature>}. */
    public static Credential parse(String authorization) {
        SharedKey scheme = LITE.isSchemeOf(authorization) ? LITE : FULL;
        int colon = authorization.indexOf(':');
        if (!scheme.isSchemeOf(authorization) || colon <= scheme.prefix.length()) {
            throw ServiceError.MALFORMED_AUTHORIZATION.exception();
        }
        return new Credential(
                scheme, authorization.substring(scheme.prefix.length(), colon), authorization.substring(colon + 1));
    }

    public boolean isSchemeOf(String authorization) {
        return authorization.startsWith(prefix);
    }

    /** The date that a request is signed with, or empty. */
    public static String dateOf(Request request) {
        return requireNonNullElse(
                request.headers().get(Header.MS_DATE), request.headers().getOrEmpty(Header.DATE));
    }

    /** The {@code Authorization} header for a request. */
    public String authorization(Request request, String account, AccountKey key) {
        return prefix + account + ":" + key.sign(stringToSign(request, account, request.path()));
    }

    /** {@code path} is still percent-encoded. In path style it begins with the account, which is then signed twice. */
    public byte[] stringToSign(Request request, String account, String path) {
        ByteWriter out = new ByteWriter(160 + path.length());
        if (this == FULL) {
            out.latin1(request.method()).put('\n');
            out.latin1(request.headers().getOrEmpty(Header.CONTENT_MD5)).put('\n');
            out.latin1(request.headers().getOrEmpty(Header.CONTENT_TYPE)).put('\n');
        }
        out.latin1(dateOf(request)).put('\n').put('/').latin1(account).latin1(path);
        String component = request.query().get("comp");
        if (component != null) {
            out.latin1("?comp=").put(component.getBytes(UTF_8));
        }
        return out.toArray();
    }
}

package io.tablerock.protocol.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A secret that signs requests. It never shows itself, so that it cannot reach a log. Safe from any thread. */
public final class AccountKey {
    public static final String DEVELOPMENT_ACCOUNT = "devstoreaccount1";
    /** Published by Microsoft and built into every SDK, so it protects nothing. */
    public static final String DEVELOPMENT_KEY =
            "Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq/K1SZFPTOtr/KBHBeksoGMGw==";

    private static final String ALGORITHM = "HmacSHA256";

    private final byte[] secret;
    private final boolean isPublic;

    @SuppressWarnings("ThreadLocalUsage") // One for each key, as setting a key up costs as much as signing with it.
    private final ThreadLocal<Mac> macs = ThreadLocal.withInitial(this::newMac);

    /** Throws {@link IllegalArgumentException}, without repeating the text, unless it is base64. */
    public AccountKey(String base64) {
        try {
            secret = Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException quotesTheKey) {
            throw new IllegalArgumentException("a key must be base64");
        }
        if (secret.length == 0) {
            throw new IllegalArgumentException("a key must not be empty");
        }
        isPublic = Arrays.equals(secret, Base64.getDecoder().decode(DEVELOPMENT_KEY));
    }

    public boolean isPublic() {
        return isPublic;
    }

    public String sign(byte[] message) {
        return Base64.getEncoder().encodeToString(macs.get().doFinal(message));
    }

    /** Takes the same time wherever {@code signature} differs from the right one. */
    public boolean verifies(byte[] message, String signature) {
        return MessageDigest.isEqual(sign(message).getBytes(UTF_8), signature.getBytes(UTF_8));
    }

    private Mac newMac() {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret, ALGORITHM));
            return mac;
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException("every Java runtime has " + ALGORITHM, impossible);
        }
    }
}

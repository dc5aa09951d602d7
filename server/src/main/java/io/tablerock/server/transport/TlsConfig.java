package io.tablerock.server.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * The server's identity for HTTPS.
 *
 * @param certificate a PEM chain, or a PKCS#12 file that holds the key too
 * @param key the PEM private key, unless it is in the certificate's file
 */
public record TlsConfig(
        Path certificate, @Nullable Path key, @Nullable String password) {
    /** Throws {@link IllegalArgumentException} if the files are unusable. */
    SslContext load() {
        try {
            boolean isPem = new String(Files.readAllBytes(certificate), ISO_8859_1).contains("-----BEGIN");
            SslContext context = (isPem
                            ? SslContextBuilder.forServer(
                                    certificate.toFile(),
                                    requireNonNullElse(key, certificate).toFile(),
                                    password)
                            : SslContextBuilder.forServer(readPkcs12()))
                    .build();
            rehearseHandshake(context);
            return context;
        } catch (NoSuchFileException missing) {
            throw new IllegalArgumentException("cannot set up HTTPS: there is no file " + missing.getFile(), missing);
        } catch (IOException | GeneralSecurityException | IllegalArgumentException unusable) {
            throw new IllegalArgumentException(
                    "cannot set up HTTPS from " + certificate + ": " + unusable.getMessage(), unusable);
        }
    }

    @Override
    public String toString() {
        return "TlsConfig[" + certificate + "]";
    }

    private KeyManagerFactory readPkcs12() throws IOException, GeneralSecurityException {
        char[] secret = requireNonNullElse(password, "").toCharArray();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(certificate.toFile(), secret), secret);
        return keys;
    }

    /** A missing or mismatched key loads without complaint, and would then fail every client in silence. */
    private static void rehearseHandshake(SslContext context) throws SSLException {
        SslContext trusting = SslContextBuilder.forClient()
                .trustManager(InsecureTrustManagerFactory.INSTANCE)
                .endpointIdentificationAlgorithm(null)
                .build();
        EmbeddedChannel server = new EmbeddedChannel(context.newHandler(ByteBufAllocator.DEFAULT));
        EmbeddedChannel client = new EmbeddedChannel(trusting.newHandler(ByteBufAllocator.DEFAULT));
        try {
            while (!client.outboundMessages().isEmpty()
                    || !server.outboundMessages().isEmpty()) {
                boolean clientsTurn = !client.outboundMessages().isEmpty();
                (clientsTurn ? server : client).writeInbound((clientsTurn ? client : server).<ByteBuf>readOutbound());
            }
        } catch (DecoderException failed) {
            throw new SSLException("there is no private key that belongs to the certificate", failed);
        } finally {
            server.releaseOutbound();
            client.releaseOutbound();
        }
    }
}

package io.tablerock.server.auth;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.netty.util.NetUtil;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.protocol.auth.SasToken;
import io.tablerock.protocol.auth.SasToken.Field;
import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.server.account.Account;
import io.tablerock.server.transport.Peer;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Verifies shared access signatures, and the terms that hold for a whole request: time, address and protocol. */
final class SasAuthenticator {
    private static final AccessPolicy NO_POLICY = new AccessPolicy("", null, null, null);

    private final Catalogue catalogue;

    SasAuthenticator(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    CompletableFuture<Grant> authenticate(SasToken token, Account account, Peer peer, long now) {
        require(account.signed(token.stringToSign(account.name()), token.signature()));
        if (token.isAccountSas()) {
            return completedFuture(new AccountSasGrant(token, checkTerms(token, NO_POLICY, peer, now)));
        }
        require(TableName.isLegal(token.get(Field.TABLE)));
        TableName table = TableName.of(token.get(Field.TABLE));
        return policy(account, table, token.get(Field.POLICY))
                .thenApply(policy -> new TableSasGrant(token, table, checkTerms(token, policy, peer, now)));
    }

    /** Looked up on every request, so that removing a policy revokes its tokens at once. */
    private CompletableFuture<AccessPolicy> policy(Account account, TableName table, String id) {
        if (id.isEmpty()) {
            return completedFuture(NO_POLICY);
        }
        return catalogue
                .find(account.name(), table)
                .thenApply(found -> found.stream()
                        .flatMap(present -> present.record().policies().stream())
                        .filter(policy -> policy.id().equals(id))
                        .findFirst()
                        .orElseThrow(ServiceError.AUTHENTICATION_FAILED::exception));
    }

    /** Returns the permissions, which like the times come from the token or its policy. */
    private static String checkTerms(SasToken token, AccessPolicy policy, Peer peer, long now) {
        Long start = fromOne(token.get(Field.START), SasAuthenticator::time, policy.start());
        Long expiry = fromOne(token.get(Field.EXPIRY), SasAuthenticator::time, policy.expiry());
        String permissions = fromOne(token.get(Field.PERMISSIONS), Function.identity(), policy.permissions());
        if (expiry == null || permissions == null || now >= expiry || (start != null && now < start)) {
            throw ServiceError.AUTHENTICATION_FAILED.exception();
        }
        checkSource(token.get(Field.IP_RANGE), peer.address());
        checkProtocol(token.get(Field.PROTOCOLS), peer.secure());
        return permissions;
    }

    private static <T> @Nullable T fromOne(String inToken, Function<String, T> parser, @Nullable T inPolicy) {
        if (!inToken.isEmpty() && inPolicy != null) {
            throw ServiceError.INVALID_QUERY_PARAMETER_VALUE.exception(
                    "A field is given by both the shared access signature and its stored access policy.");
        }
        return inToken.isEmpty() ? inPolicy : parser.apply(inToken);
    }

    private static long time(String text) {
        long ticks = Ticks.parse(text);
        require(ticks != Ticks.INVALID);
        return ticks;
    }

    private static void checkSource(String range, InetAddress source) {
        if (range.isEmpty()) {
            return;
        }
        int dash = range.indexOf('-');
        byte[] first = ipv4(dash < 0 ? range : range.substring(0, dash));
        byte[] last = ipv4(range.substring(dash + 1));
        byte[] address = source.getAddress();
        if (address.length != first.length
                || Arrays.compareUnsigned(address, first) < 0
                || Arrays.compareUnsigned(address, last) > 0) {
            throw ServiceError.SOURCE_IP_MISMATCH.exception(
                    ServiceError.SOURCE_IP_MISMATCH.text().formatted(source.getHostAddress()));
        }
    }

    private static byte[] ipv4(String text) {
        require(NetUtil.isValidIpV4Address(text));
        return NetUtil.createByteArrayFromIpAddressString(text);
    }

    private static void checkProtocol(String protocols, boolean secure) {
        switch (protocols) {
            case "", "https,http", "http,https" -> {}
            case "https" -> {
                if (!secure) {
                    throw ServiceError.PROTOCOL_MISMATCH.exception();
                }
            }
            default -> throw ServiceError.AUTHENTICATION_FAILED.exception();
        }
    }

    private static void require(boolean genuine) {
        if (!genuine) {
            throw ServiceError.AUTHENTICATION_FAILED.exception();
        }
    }
}

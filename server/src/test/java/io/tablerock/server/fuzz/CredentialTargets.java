package io.tablerock.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.util.concurrent.ImmediateEventExecutor;
import io.tablerock.protocol.auth.SasToken;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Headers;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.server.account.Account;
import io.tablerock.server.account.Address;
import io.tablerock.server.auth.Authenticator;
import io.tablerock.server.auth.OAuthConfig;
import io.tablerock.server.transport.Peer;
import java.net.InetAddress;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The parsers of credentials. Each input is signed where it has to be, so that it gets past the signature. */
final class CredentialTargets {
    private static final Instant NOW = Instant.parse("2025-01-01T00:00:00Z");
    private static final Account ACCOUNT = Account.DEVELOPMENT;
    private static final Peer PEER = new Peer(InetAddress.getLoopbackAddress(), true, ImmediateEventExecutor.INSTANCE);
    private static final Operation READ = new Operation.QueryEntities(FuzzedEngine.TABLE, Filter.ALL, 1, null, null);
    private static final Authenticator AUTHENTICATOR =
            new Authenticator(FuzzedEngine.ENGINE.catalogue(), new OAuthConfig(null, true), Runnable::run);
    private static final String CLAIMS =
            "{\"iss\":\"https://sts.windows.net/t/\",\"aud\":[\"https://storage.azure.com/\"],\"nbf\":1,\"exp\":4000000000}";

    static final List<Target> ALL = List.of(
            Target.ofText(
                    "SAS",
                    CredentialTargets::sas,
                    "sv=2019-02-02&tn=things&sp=raud&st=2020-01-01&se=2030-01-01T00%3A00Z&spk=a&srk=b&epk=c&erk=d",
                    "sv=2013-08-15&tn=things&si=policy",
                    "sv=2021-01-01&ss=bt&srt=sco&sp=rl&se=2030-01-01&sip=127.0.0.0-127.0.0.9&spr=https,http&ses=x"),
            Target.ofBytes("claims", claims -> authorization(bearer(claims)), CLAIMS),
            Target.ofText("Authorization", CredentialTargets::authorization, bearer(CLAIMS.getBytes(UTF_8))));

    private CredentialTargets() {}

    private static void sas(String query) {
        Request request = Request.of("GET", "/things?sig=&" + query, new Headers(), Body.EMPTY);
        Map<String, String> signed = new HashMap<>(request.query());
        signed.put("sig", ACCOUNT.keys().get(0).sign(SasToken.in(signed).stringToSign(ACCOUNT.name())));
        admit(new Request("GET", request.path(), signed, request.headers(), Body.EMPTY));
    }

    private static String bearer(byte[] claims) {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        return "Bearer " + base64.encodeToString("{\"alg\":\"RS256\"}".getBytes(UTF_8)) + "."
                + base64.encodeToString(claims) + ".c2ln";
    }

    private static void authorization(String header) {
        admit(Request.of("GET", "/things", new Headers().add(Header.AUTHORIZATION, header), Body.EMPTY));
    }

    private static void admit(Request request) {
        Address address = new Address(ACCOUNT, false, "https://host", request.path());
        Operation admitted = FuzzedEngine.await(AUTHENTICATOR.authenticate(request, address, PEER, Ticks.of(NOW)))
                .admit(READ);
        FuzzedEngine.run(admitted);
    }
}

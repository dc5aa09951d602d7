package io.tablerock.server.service;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.tablerock.engine.TableEngine;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.Failure;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.odata.Call;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import io.tablerock.server.account.Address;
import io.tablerock.server.account.AddressResolver;
import io.tablerock.server.admin.AdminApi;
import io.tablerock.server.auth.Authenticator;
import io.tablerock.server.auth.Grant;
import io.tablerock.server.transport.Peer;
import io.tablerock.server.transport.RequestHandler;
import java.io.InputStream;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes each request through addressing, authentication, parsing, authorization, execution and rendering. */
public final class TableService implements RequestHandler {
    /** A larger body takes milliseconds to parse, and would hold up the other connections of its event loop. */
    private static final int LOOP_BODY_BYTES_MAX = 128 << 10;

    private static final InputStream NO_STREAM = InputStream.nullInputStream();

    private final TableEngine engine;
    private final AddressResolver addresses;
    private final Authenticator authenticator;
    private final OperationHandler operations;
    private final AdminApi admin;
    private final Executor workers;
    private final InstantSource clock;

    public TableService(
            TableEngine engine,
            AddressResolver addresses,
            Authenticator authenticator,
            OperationHandler operations,
            AdminApi admin,
            Executor workers,
            InstantSource clock) {
        this.engine = engine;
        this.addresses = addresses;
        this.authenticator = authenticator;
        this.operations = operations;
        this.admin = admin;
        this.workers = workers;
        this.clock = clock;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Peer peer) {
        return handle(request, NO_STREAM, peer);
    }

    @Override
    public boolean streamsBody(String method, String target) {
        return AdminApi.streamsBody(method, target);
    }

    @Override
    public CompletableFuture<Response> handle(Request request, InputStream body, Peer peer) {
        Exchange exchange = exchangeFor(request);
        return attempt(() -> route(exchange, body, peer))
                .exceptionally(thrown -> exchange.withCommonHeaders(exchange.error(exchange.failureOf(thrown))));
    }

    @Override
    public CompletableFuture<Optional<Failure>> screen(Request request, Peer peer) {
        Exchange exchange = exchangeFor(request);
        return attempt(() -> {
                    exchange.readCommonHeaders();
                    return authenticator.authenticate(
                            request, addresses.resolve(request, peer.secure()), peer, exchange.time());
                })
                .handle((grant, thrown) -> Optional.ofNullable(thrown).map(exchange::failureOf));
    }

    @Override
    public Response refuse(Request request, Failure failure) {
        Exchange exchange = exchangeFor(request);
        return exchange.withCommonHeaders(exchange.error(failure));
    }

    private Exchange exchangeFor(Request request) {
        return new Exchange(request, clock, authenticator::challenge);
    }

    private CompletableFuture<Response> route(Exchange exchange, InputStream body, Peer peer) {
        Request request = exchange.request();
        if (request.path().equals(Health.PATH)) {
            return completedFuture(Health.respond(request, engine.trouble()));
        }
        exchange.readCommonHeaders();
        Address address = addresses.resolve(request, peer.secure());
        return engine.settings()
                .get(address.account().name())
                .thenCompose(settings -> attempt(() -> request.method().equals("OPTIONS")
                                ? completedFuture(Cors.preflight(request, settings.cors()))
                                : AdminApi.isAt(address)
                                        ? administer(exchange, address, body)
                                        : serve(exchange, address, peer))
                        .handle((response, thrown) -> {
                            Response answer = thrown == null ? response : exchange.error(exchange.failureOf(thrown));
                            return Cors.decorate(request, exchange.withCommonHeaders(answer), settings.cors());
                        }));
    }

    private CompletableFuture<Response> administer(Exchange exchange, Address address, InputStream body) {
        return attempt(() -> {
                    authenticator.requireFullSharedKey(exchange.request(), address, exchange.time());
                    return admin.respond(exchange.request(), address, body);
                })
                .exceptionally(thrown -> exchange.error(exchange.failureOf(thrown)))
                .thenApply(response -> response.header(AdminApi.MARK_HEADER, "1"));
    }

    private CompletableFuture<Response> serve(Exchange exchange, Address address, Peer peer) {
        CompletableFuture<Grant> granted =
                authenticator.authenticate(exchange.request(), address, peer, exchange.time());
        if (exchange.request().body().length() > LOOP_BODY_BYTES_MAX) {
            return granted.thenComposeAsync(grant -> run(exchange, address, grant, workers), workers);
        }
        return granted.thenCompose(grant -> run(exchange, address, grant, peer.loop()));
    }

    private CompletableFuture<Response> run(Exchange exchange, Address address, Grant grant, Executor afterCommit) {
        Call call = exchange.call(address);
        CompletableFuture<Outcome> outcome = attempt(() -> execute(call.operation(), address, grant));
        BiFunction<Outcome, @Nullable Throwable, Response> render = (result, thrown) ->
                call.respond(thrown == null ? result : new Outcome.Refused(exchange.failureOf(thrown)));
        // A read is rendered by whichever thread finished it. A write finishes on the one thread that commits.
        return exchange.request().method().equals("GET")
                ? outcome.handle(render)
                : outcome.handleAsync(render, afterCommit);
    }

    private CompletableFuture<Outcome> execute(Operation operation, Address address, Grant grant) {
        if (operation instanceof Operation.Nothing) {
            return completedFuture(Outcome.DONE);
        }
        if (address.secondary() && !(operation instanceof Operation.Read)) {
            throw ServiceError.WRITE_TO_SECONDARY.exception();
        }
        return operations.execute(address.account().name(), grant.admit(operation));
    }

    /** Makes what a step throws the failure of its future, so that there is one place to deal with both. */
    private static <T> CompletableFuture<T> attempt(Supplier<CompletableFuture<T>> step) {
        try {
            return step.get();
        } catch (RuntimeException thrown) {
            return failedFuture(thrown);
        }
    }
}

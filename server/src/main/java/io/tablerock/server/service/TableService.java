package io.tablerock.server.service;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.tablerock.engine.TableEngine;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Headers;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.CorsRule;
import io.tablerock.protocol.model.Failure;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.odata.Call;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import io.tablerock.server.account.Address;
import io.tablerock.server.account.AddressResolver;
import io.tablerock.server.admin.AdminApi;
import io.tablerock.server.advice.Advisor;
import io.tablerock.server.auth.Authenticator;
import io.tablerock.server.auth.Grant;
import io.tablerock.server.console.WebConsole;
import io.tablerock.server.monitor.Monitor;
import io.tablerock.server.monitor.OperationNames;
import io.tablerock.server.transport.Handling;
import io.tablerock.server.transport.Peer;
import io.tablerock.server.transport.RequestHandler;
import java.io.InputStream;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes each request through addressing, authentication, parsing, authorization, execution and rendering. */
public final class TableService implements RequestHandler {

    private static final InputStream NO_STREAM = InputStream.nullInputStream();

    private final TableEngine engine;
    private final AddressResolver addresses;
    private final Authenticator authenticator;
    private final OperationHandler operations;
    private final Advisor advisor;
    private final AdminApi admin;
    private final WebConsole console;
    private final Monitor monitor;
    private final Workroom workroom;
    private final Executor workers;
    private final InstantSource clock;

    public TableService(
            TableEngine engine,
            AddressResolver addresses,
            Authenticator authenticator,
            OperationHandler operations,
            Advisor advisor,
            AdminApi admin,
            WebConsole console,
            Monitor monitor,
            Workroom workroom,
            Executor workers,
            InstantSource clock) {
        this.engine = engine;
        this.addresses = addresses;
        this.authenticator = authenticator;
        this.operations = operations;
        this.advisor = advisor;
        this.admin = admin;
        this.console = console;
        this.monitor = monitor;
        this.workroom = workroom;
        this.workers = workers;
        this.clock = clock;
    }

    @Override
    public Handling begin(String method, String target, Headers headers, Peer peer) {
        return new Steps(
                target, new Exchange(Request.outline(method, target, headers), peer, clock, authenticator::challenge));
    }

    /** The query is parsed only once the transport has the memory for that, or is about to let the request go. */
    private final class Steps implements Handling {
        private final String target;
        private final Exchange exchange;

        Steps(String target, Exchange exchange) {
            this.target = target;
            this.exchange = exchange;
        }

        @Override
        public boolean streamsBody() {
            return AdminApi.streamsBody(exchange.request().method(), target);
        }

        @Override
        public CompletableFuture<Optional<Failure>> screen() {
            return attempt(() -> authenticate(parse(Body.EMPTY), addressOf(exchange)))
                    .handle((grant, thrown) -> Optional.ofNullable(thrown).map(exchange::failureOf));
        }

        @Override
        public CompletableFuture<Response> answer(Body body) {
            return answer(body, NO_STREAM);
        }

        @Override
        public CompletableFuture<Response> answer(InputStream body) {
            return answer(Body.EMPTY, body);
        }

        @Override
        public CompletableFuture<Response> refuse(Failure failure) {
            // The refusal stands whatever else is wrong, but it gets the headers that the request's other parts earn
            // it.
            var parsed = attempt(() -> completedFuture(parse(Body.EMPTY)));
            return parsed.exceptionally(malformed -> exchange)
                    .thenCompose(
                            known -> atAccount(known, (address, cors) -> failedFuture(new ServiceException(failure))))
                    .exceptionally(noAccount -> withoutAccount(failure));
        }

        @Override
        public boolean isAuthenticated() {
            return exchange.isAuthenticated();
        }

        @Override
        public boolean isRead() {
            return exchange.isRead();
        }

        @Override
        public void finish(Response response) {
            monitor.finished(exchange.finishedWith(response));
        }

        private CompletableFuture<Response> answer(Body body, InputStream stream) {
            return attempt(() -> route(parse(body), stream)).exceptionallyCompose(thrown -> {
                Failure failure = exchange.failureOf(thrown);
                // The account's CORS rules could not be had, and asking again would only double the wait.
                return failure.error() == ServiceError.SERVER_BUSY
                        ? completedFuture(withoutAccount(failure))
                        : refuse(failure);
            });
        }

        private Response withoutAccount(Failure failure) {
            return exchange.withCommonHeaders(exchange.error(failure));
        }

        private Exchange parse(Body body) {
            Request outline = exchange.request();
            exchange.learnRequest(Request.of(outline.method(), target, outline.headers(), body));
            return exchange;
        }
    }

    private CompletableFuture<Response> route(Exchange exchange, InputStream body) {
        Request request = exchange.request();
        if (request.path().equals(Health.PATH)) {
            admitLook(exchange, OperationNames.HEALTH);
            return completedFuture(Health.respond(engine.trouble()));
        }
        if (request.path().equals(Monitor.METRICS_PATH)) {
            admitLook(exchange, OperationNames.METRICS);
            return monitor.metrics();
        }
        if (WebConsole.isAt(request.path())) {
            admitLook(exchange, OperationNames.CONSOLE);
            return console.respond(request);
        }
        return atAccount(exchange, (address, cors) -> {
            if (request.method().equals("OPTIONS")) {
                exchange.learnOperation(OperationNames.PREFLIGHT, false);
                return completedFuture(Cors.preflight(request, cors));
            }
            CrossSite.admit(request, address, cors);
            return AdminApi.isAt(address) ? administer(exchange, address, body) : serve(exchange, address);
        });
    }

    /** Anyone may look at the server's state. It does not count as a read, or strangers could take the readers' memory. */
    private static void admitLook(Exchange exchange, String operation) {
        exchange.learnOperation(operation, false);
        if (!exchange.request().method().equals("GET")
                && !exchange.request().method().equals("HEAD")) {
            throw ServiceError.METHOD_NOT_ALLOWED.exception();
        }
    }

    /** Gives the answer or failure of {@code step} the headers of the request's account. Fails if it names none. */
    private CompletableFuture<Response> atAccount(
            Exchange exchange, BiFunction<Address, List<CorsRule>, CompletableFuture<Response>> step) {
        Address address = addressOf(exchange);
        return engine.settings()
                .get(address.account().name())
                .thenApply(settings -> CrossSite.rulesAt(address, settings.cors()))
                .thenCompose(cors -> attempt(() -> step.apply(address, cors)).handle((response, thrown) -> {
                    Response answer = thrown == null ? response : exchange.error(exchange.failureOf(thrown));
                    answer.header(AdminApi.MARK_HEADER, AdminApi.isAt(address) ? "1" : null);
                    return Cors.decorate(exchange.request(), exchange.withCommonHeaders(answer), cors);
                }));
    }

    private Address addressOf(Exchange exchange) {
        exchange.readCommonHeaders();
        Address address = addresses.resolve(exchange.request(), exchange.peer().secure());
        exchange.learnAccount(address);
        return address;
    }

    private CompletableFuture<Response> administer(Exchange exchange, Address address, InputStream body) {
        authenticator.requireFullSharedKey(exchange.request(), address, exchange.time());
        exchange.learnAuthenticated();
        exchange.learnOperation(
                OperationNames.ADMIN, exchange.request().method().equals("GET"));
        return admin.respond(exchange.request(), address, body);
    }

    private CompletableFuture<Grant> authenticate(Exchange exchange, Address address) {
        return authenticator
                .authenticate(exchange.request(), address, exchange.peer(), exchange.time())
                .thenApply(grant -> {
                    exchange.learnAuthenticated();
                    return grant;
                });
    }

    private CompletableFuture<Response> serve(Exchange exchange, Address address) {
        CompletableFuture<Grant> granted = authenticate(exchange, address);
        // A larger body takes milliseconds to parse, and would hold up the other connections of its event loop.
        if (exchange.request().body().length() > Workroom.LIGHT_BYTES_MAX) {
            return granted.thenComposeAsync(
                    grant -> run(
                            exchange,
                            address,
                            grant,
                            new PatientExecutor(workers, exchange.peer().loop())),
                    workers);
        }
        return granted.thenCompose(
                grant -> run(exchange, address, grant, exchange.peer().loop()));
    }

    private CompletableFuture<Response> run(Exchange exchange, Address address, Grant grant, Executor afterCommit) {
        int bodyBytes = exchange.request().body().length();
        Call call = workroom.run(bodyBytes, exchange.peer(), () -> exchange.call(address));
        CompletableFuture<Outcome> outcome = attempt(() -> execute(
                exchange.request(),
                workroom.run(bodyBytes, exchange.peer(), () -> operationOf(call, exchange)),
                address,
                grant));
        BiFunction<Outcome, @Nullable Throwable, Response> render = (result, thrown) -> {
            Outcome told = thrown == null ? result : new Outcome.Refused(exchange.failureOf(thrown));
            if (told instanceof Outcome.Refused refused) {
                exchange.learnFailure(refused.failure());
            }
            // The answer to a write may repeat its body.
            return workroom.run(
                    exchange.isRead() ? Workroom.bytesOf(told) : bodyBytes, exchange.peer(), () -> call.respond(told));
        };
        // A read is rendered by whichever thread finished it. A write finishes on the one thread that commits.
        return exchange.isRead() ? outcome.handle(render) : outcome.handleAsync(render, afterCommit);
    }

    private static Operation operationOf(Call call, Exchange exchange) {
        exchange.learnOperation(call.isBatch() ? OperationNames.BATCH : OperationNames.UNKNOWN, false);
        Operation operation = call.operation();
        exchange.learnOperation(
                call.isBatch() ? OperationNames.BATCH : OperationNames.of(operation),
                operation instanceof Operation.Read);
        return operation;
    }

    private CompletableFuture<Outcome> execute(Request request, Operation operation, Address address, Grant grant) {
        if (operation instanceof Operation.Nothing) {
            return completedFuture(Outcome.DONE);
        }
        if (address.secondary() && !(operation instanceof Operation.Read)) {
            throw ServiceError.WRITE_TO_SECONDARY.exception();
        }
        String account = address.account().name();
        Operation admitted = grant.admit(operation);
        String clientRequestId = request.headers().get(Header.CLIENT_REQUEST_ID);
        CompletableFuture<Outcome> outcome = operations.execute(account, admitted);
        return WebConsole.isBrowsing(request.method(), clientRequestId) || Advisor.BULK_ID.equals(clientRequestId)
                ? outcome
                : advisor.watch(account, admitted, outcome);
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

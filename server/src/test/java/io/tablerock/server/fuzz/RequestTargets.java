package io.tablerock.server.fuzz;

import static io.tablerock.server.fuzz.Fuzzer.verify;
import static io.tablerock.server.fuzz.Fuzzer.verifyReadsBack;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.filter.FilterParser;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Headers;
import io.tablerock.protocol.http.HttpDate;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.Page;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.protocol.odata.Call;
import io.tablerock.protocol.odata.CallContext;
import io.tablerock.protocol.odata.RequestStamp;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import io.tablerock.protocol.payload.ETags;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;

/** The parsers of URLs, headers and batches. */
final class RequestTargets {
    private static final CallContext CONTEXT =
            new CallContext("http://host/account", "account", ServiceVersion.UNSPECIFIED, new RequestStamp("id", 0));
    private static final String PART = "--C\r\nContent-Type: application/http\r\n\r\n";

    static final List<Target> ALL = List.of(
            Target.ofBytes(
                    "filter",
                    input -> filter(new String(input, UTF_8)),
                    "PartitionKey eq 'it''s' and (RowKey ge 'a' or not (RowKey lt '\u20ac'))",
                    "a eq 1 or 2L lt b or c ne -1.5e3 or d le 2d or e or false",
                    "Timestamp gt datetime'2020-01-01T00:00Z' and b eq X'00ff' and c eq binary'00'",
                    "g eq guid'01234567-89ab-cdef-0123-456789abcdef'"),
            Target.ofText(
                    "URL",
                    target -> call(Request.of("GET", target, json(), Body.EMPTY)),
                    "/things(PartitionKey='a''%E2%82%AC',RowKey='r')?$select=a,b,*&$format=json",
                    "http://host/things()?$top=5&$filter=a+eq+1&NextPartitionKey=1!4!YQ--&NextRowKey=1!0!",
                    "/Tables('things')",
                    "/Tables?NextTableName=1!4!YWJj",
                    "/things?comp=acl",
                    "/?restype=service&comp=stats"),
            Target.ofBytes(
                    "batch",
                    input -> call(Request.of(
                            "POST",
                            "/$batch",
                            new Headers().add(Header.CONTENT_TYPE, "multipart/mixed; boundary=B"),
                            Body.of(input))),
                    "--B\r\nContent-Type: multipart/mixed; boundary=\"C\"\r\n\r\n"
                            + PART
                            + "POST http://host/account/things HTTP/1.1\r\nContent-Type: application/json\r\nContent-ID: 1\r\n\r\n"
                            + "{\"PartitionKey\":\"p\",\"RowKey\":\"a\"}\r\n"
                            + PART
                            + "POST things(PartitionKey='p',RowKey='b') HTTP/1.1\nX-HTTP-Method: DELETE\nIf-Match: *\n\n"
                            + "--C--\r\n--B--\r\n",
                    "--B\n\nGET /things(PartitionKey='p',RowKey='r')?$select=a HTTP/1.1\nAccept: application/atom+xml\n\n--B--"),
            Target.ofText("continuation", RequestTargets::continuation, "1!4!YQ--", "1!8!7aC97biA", "1!0!"),
            Target.ofText(
                    "ETag", RequestTargets::etag, "W/\"datetime'2020-01-01T00%3A00%3A00.12Z'\"", "W/\"other\"", "*"),
            Target.ofText("time", RequestTargets::time, "2020-02-29T23:59:59.123456789-01:30", "1601-01-01"),
            Target.ofText(
                    "HTTP date",
                    RequestTargets::httpDate,
                    "Sat, 29 Feb 2020 23:59:59 GMT",
                    "1 Jan 2020 00:00 +0100",
                    "5 Jan 75040 00:00 GMT"));

    private RequestTargets() {}

    /** Negating a filter twice hides its keys from the planner, which must not change the answer. */
    private static void filter(String text) {
        Filter filter = FilterParser.parse(text);
        Filter unplanned = new Filter.Not(new Filter.Not(filter));
        verify(matches(filter).equals(matches(unplanned)), "the plan leaves out no match");
    }

    private static Outcome matches(Filter filter) {
        return FuzzedEngine.run(
                new Operation.QueryEntities(FuzzedEngine.TABLE, filter, Limits.PAGE_ROWS_MAX, null, null));
    }

    /** Goes on to render a refusal and a success, since both repeat parts of the request. */
    private static void call(Request request) {
        Call call = Call.of(request, request.path(), CONTEXT);
        Operation operation;
        try {
            operation = call.operation();
        } catch (ServiceException invalid) {
            verifyHead(call.respond(new Outcome.Refused(invalid.failure())));
            throw invalid;
        }
        if (operation instanceof Operation.WriteEntities) {
            verifyHead(call.respond(new Outcome.Written(1)));
        } else if (operation instanceof Operation.GetEntity get) {
            verifyHead(call.respond(new Outcome.OneEntity(new Entity(get.key(), 1, PropertyList.EMPTY))));
        }
    }

    private static void verifyHead(Response response) {
        ByteWriter head = new ByteWriter(256);
        response.writeHead(head);
        verify(head.toString().lines().count() == response.headerNames().size() + 2, "no header holds a line break");
    }

    private static void continuation(String token) {
        Request request = new Request("GET", "/things", Map.of("NextPartitionKey", token), json(), Body.EMPTY);
        Call call = Call.of(request, request.path(), CONTEXT);
        EntityKey start = ((Operation.QueryEntities) call.operation()).start();
        if (start != null) {
            ByteWriter head = new ByteWriter(256);
            call.respond(new Outcome.Entities(new Page<>(List.of(), start))).writeHead(head);
            verify(head.toString().contains("NextPartitionKey: " + token + "\r\n"), "a key has one token");
        }
    }

    private static void etag(String header) {
        IfMatch condition = ETags.parse(header);
        if (!condition.equals(IfMatch.ANY) && !condition.equals(IfMatch.NEVER)) {
            verifyReadsBack(condition, () -> ETags.parse(ETags.of(condition.earliest())));
        }
    }

    private static void time(String text) {
        long ticks = Ticks.parse(text);
        if (Ticks.isStorable(ticks)) {
            verifyReadsBack(ticks, () -> Ticks.parse(Ticks.format(ticks)));
        }
    }

    private static void httpDate(String text) {
        long ticks = HttpDate.parse(text);
        if (ticks != Ticks.INVALID) {
            verify(
                    Ticks.toInstant(ticks).equals(Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text))),
                    "it is the time that was written");
        }
    }

    private static Headers json() {
        return new Headers().add(Header.ACCEPT, "application/json;odata=fullmetadata");
    }
}

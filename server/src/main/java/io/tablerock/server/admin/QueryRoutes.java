package io.tablerock.server.admin;

import io.tablerock.engine.plan.AzureAccess;
import io.tablerock.engine.query.Explanation;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.filter.FilterParser;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.server.advice.Advisor;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Explaining one query, and advice on recent traffic. */
final class QueryRoutes {
    /** It runs on when its client has left. */
    private static final Duration EXPLAINING_TIME_MAX = Duration.ofMinutes(1);

    private QueryRoutes() {}

    static List<Route> all(Advisor advisor) {
        return List.of(
                Route.slow("GET", "tables/{table}/explain", QueryRoutes::explain),
                Route.slow("GET", "advice", call -> advise(advisor, call.account())),
                Route.quick("DELETE", "advice", call -> {
                    advisor.forget(call.account());
                    return new Response(204);
                }));
    }

    private static Response explain(AdminCall call) {
        Filter filter = FilterParser.parse(call.query().getOrDefault("$filter", ""));
        Duration timeMax = AdminCall.seconds(call.query().getOrDefault("seconds", "60"), 0, EXPLAINING_TIME_MAX);
        long start = System.nanoTime();
        Explanation explanation = call.engine()
                .queries()
                .explain(call.table(), filter, timeMax)
                .orElseThrow(ServiceError.TABLE_NOT_FOUND::exception);
        return JsonResponse.of(
                QueryReport.of(explanation, AzureAccess.of(filter), Duration.ofNanos(System.nanoTime() - start)));
    }

    private static Response advise(Advisor advisor, String account) {
        try {
            return JsonResponse.of(Map.of("findings", advisor.findings(account)));
        } catch (InterruptedException stopping) {
            throw ServiceError.SERVER_BUSY.exception();
        }
    }
}

package io.tablerock.server.admin;

import io.tablerock.protocol.http.Response;
import java.util.List;
import java.util.Map;

/** Sizing and emptying tables. */
final class TableRoutes {
    private record Listed(String name, long approximateBytes) {}

    private TableRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.quick("GET", "tables", TableRoutes::list),
                Route.slow(
                        "GET",
                        "tables/{table}/stats",
                        call -> JsonResponse.of(call.engine().surveys().stats(call.table()))),
                Route.quick(
                        "POST",
                        "tables/{table}/truncate",
                        call -> AdminCall.done(call.engine().catalogue().truncate(call.account(), call.tableName()))),
                Route.quick("POST", "reset", TableRoutes::reset));
    }

    private static Response list(AdminCall call) {
        List<Listed> tables = call.engine().surveys().sizes(call.account()).stream()
                .map(size -> new Listed(size.table().toString(), size.approximateBytes()))
                .toList();
        return JsonResponse.of(Map.of("tables", tables));
    }

    private static Response reset(AdminCall call) {
        call.engine().accountData().reset(call.account());
        return new Response(204);
    }
}

package io.tablerock.server.admin;

import java.util.List;
import java.util.Map;

/** Secondary indexes. */
final class IndexRoutes {
    private IndexRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.quick(
                        "GET",
                        "tables/{table}/indexes",
                        call -> JsonResponse.of(
                                Map.of("indexes", call.engine().surveys().indexes(call.table())))),
                Route.quick(
                        "POST",
                        "tables/{table}/indexes/{property}",
                        call -> AdminCall.done(call.engine()
                                .tableSettings()
                                .createIndex(call.account(), call.tableName(), call.argument("property")))),
                Route.quick(
                        "DELETE",
                        "tables/{table}/indexes/{property}",
                        call -> AdminCall.done(call.engine()
                                .tableSettings()
                                .dropIndex(call.account(), call.tableName(), call.argument("property")))));
    }
}

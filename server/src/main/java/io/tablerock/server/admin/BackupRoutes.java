package io.tablerock.server.admin;

import io.tablerock.engine.backup.RestoreOptions;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ServiceError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Backup and restore. */
final class BackupRoutes {
    private static final String REPLACE = "/replace";
    private static final String WITHOUT_TTL = "/without-ttl";

    private BackupRoutes() {}

    static List<Route> all() {
        List<Route> routes = new ArrayList<>();
        routes.add(Route.quick(
                "GET",
                "backup",
                call -> new Response(200)
                        .streamedBody(
                                "application/octet-stream",
                                out -> call.engine().backups().write(call.account(), out))));
        for (String scope : List.of("", "tables/{table}/")) {
            for (String options : List.of("", REPLACE, WITHOUT_TTL, REPLACE + WITHOUT_TTL)) {
                routes.add(Route.slow(
                        "PUT",
                        scope + "restore" + options,
                        call -> restore(
                                call,
                                new RestoreOptions(
                                        scope.isEmpty() ? null : call.tableName(),
                                        options.contains(REPLACE),
                                        options.contains(WITHOUT_TTL)))));
            }
        }
        return routes;
    }

    private static Response restore(AdminCall call, RestoreOptions options) {
        try {
            return JsonResponse.of(call.engine().backups().restore(call.account(), call.body(), options));
        } catch (IOException interrupted) {
            throw ServiceError.INVALID_INPUT.exception("The backup did not arrive whole.");
        }
    }
}

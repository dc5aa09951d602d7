package io.tablerock.server.admin;

import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Backup and restore. */
final class BackupRoutes {
    private BackupRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.quick(
                        "GET",
                        "backup",
                        call -> new Response(200)
                                .streamedBody(
                                        "application/octet-stream",
                                        out -> call.engine().backups().write(call.account(), out))),
                Route.slow("PUT", "restore", call -> restore(call, null, false)),
                Route.slow("PUT", "restore/replace", call -> restore(call, null, true)),
                Route.slow("PUT", "tables/{table}/restore", call -> restore(call, call.tableName(), false)),
                Route.slow("PUT", "tables/{table}/restore/replace", call -> restore(call, call.tableName(), true)));
    }

    private static Response restore(AdminCall call, @Nullable TableName only, boolean replace) {
        try {
            return JsonResponse.of(call.engine().backups().restore(call.account(), call.body(), only, replace));
        } catch (IOException interrupted) {
            throw ServiceError.INVALID_INPUT.exception("The backup did not arrive whole.");
        }
    }
}

package io.tablerock.server.admin;

import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.Ticks;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The time to live of a table's rows. */
final class ExpiryRoutes {
    private record Setting(@Nullable Long seconds) {}

    private ExpiryRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.quick("GET", "tables/{table}/ttl", ExpiryRoutes::show),
                Route.slow(
                        "GET",
                        "tables/{table}/ttl/{seconds}",
                        call -> JsonResponse.of(Map.of(
                                "expiringRows", call.engine().surveys().rowsOlderThan(call.table(), ticksOf(call))))),
                Route.quick("POST", "tables/{table}/ttl/{seconds}", call -> set(call, ticksOf(call))),
                Route.quick("DELETE", "tables/{table}/ttl", call -> set(call, 0)));
    }

    private static Response show(AdminCall call) {
        long ticks = call.table().record().expiry().timeToLive();
        return JsonResponse.of(new Setting(ticks == 0 ? null : ticks / Ticks.PER_SECOND));
    }

    private static Response set(AdminCall call, long ticks) {
        return AdminCall.done(call.engine().tableSettings().setTimeToLive(call.account(), call.tableName(), ticks));
    }

    private static long ticksOf(AdminCall call) {
        return AdminCall.seconds(call.argument("seconds"), 1, Limits.TIME_TO_LIVE_MAX)
                        .toSeconds()
                * Ticks.PER_SECOND;
    }
}

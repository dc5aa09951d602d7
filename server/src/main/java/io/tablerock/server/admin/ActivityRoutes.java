package io.tablerock.server.admin;

import io.tablerock.server.console.Activity;
import java.util.List;

/** An account's request rate, latency and latest requests. */
final class ActivityRoutes {
    private ActivityRoutes() {}

    static List<Route> all(Activity activity) {
        return List.of(Route.quick("GET", "activity", call -> JsonResponse.of(activity.of(call.account()))));
    }
}

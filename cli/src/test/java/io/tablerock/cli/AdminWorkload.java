package io.tablerock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.protocol.http.Request;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Batches to one table, among truncations, restores from an earlier backup, and an index that comes and goes. */
final class AdminWorkload implements Workload {
    private static final String TABLE = "administered";
    private static final String PATH = "tables/" + TABLE;
    private static final String INDEX = "index";
    private static final byte[] NO_BODY = {};

    /** Large enough that a restore takes several commits, between which it can be interrupted. */
    private final TableWorkload writes = new TableWorkload(TABLE, 30, 20_000, 0);

    private byte[] backup;
    private Map<String, String> backedUp;

    @Override
    public Request next(Map<String, String> state, Random random) {
        int choice = state.isEmpty() ? -1 : random.nextInt(16);
        if (choice == 0) {
            state.keySet().retainAll(Set.of(TABLE, INDEX));
            return clients -> clients.admin("POST", PATH + "/truncate", NO_BODY);
        }
        if (choice == 1 || (choice == 2 && backup == null)) {
            return clients -> {
                backup = clients.admin("GET", "backup", NO_BODY);
                backedUp = Map.copyOf(state);
            };
        }
        if (choice == 2) {
            state.clear();
            state.putAll(backedUp);
            return clients -> clients.admin("PUT", PATH + "/restore/replace", backup);
        }
        if (choice == 3) {
            boolean creates = state.compute(INDEX, (key, old) -> old == null ? TableWorkload.STAMP : null) != null;
            return clients ->
                    clients.admin(creates ? "POST" : "DELETE", PATH + "/indexes/" + TableWorkload.STAMP, NO_BODY);
        }
        return writes.next(state, random);
    }

    @Override
    public Map<String, String> observe(Clients clients) {
        Map<String, String> state = writes.observe(clients);
        if (!state.isEmpty()
                && new String(clients.admin("GET", PATH + "/indexes", NO_BODY), UTF_8).contains(TableWorkload.STAMP)) {
            state.entrySet().stream()
                    .filter(row -> !row.getKey().equals(TABLE))
                    .limit(3)
                    .forEach(row -> assertThat(
                                    writes.stamps(clients, TableWorkload.STAMP + " eq '" + row.getValue() + "'"))
                            .as("a query that the index can answer")
                            .containsOnly(row));
            state.put(INDEX, TableWorkload.STAMP);
        }
        return state;
    }
}

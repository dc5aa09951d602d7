package io.tablerock.cli.history;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Decides whether a history is linearizable: whether its calls can be put in one order that a {@link TableModel} agrees
 * with, and in which each comes after all that ended before it began. The whole table is one object, so that covers each
 * entity, the isolation of batches and pages, and the table's deletion.
 *
 * <p>This is Wing and Gong's search, remembering the positions that it has been in.
 */
final class HistoryChecker {
    /** How many calls of each client have been put in order, and the table that they leave. */
    private record Position(List<Integer> taken, TableModel table) {
        int depth() {
            return taken.stream().mapToInt(Integer::intValue).sum();
        }
    }

    private final List<List<Event>> clients;

    private HistoryChecker(List<List<Event>> clients) {
        this.clients = clients;
    }

    /** What is wrong with the history, if anything. It has a list for each client, and begins with no table. */
    static Optional<String> violation(List<List<Event>> clients) {
        Set<Instant> timestamps = new HashSet<>();
        return clients.stream()
                .flatMap(List::stream)
                .filter(event -> event.answer().written() != null
                        && !timestamps.add(event.answer().written()))
                .findFirst()
                .map(event -> "an ETag was given out twice: " + event)
                .or(new HistoryChecker(clients)::search);
    }

    private Optional<String> search() {
        Position furthest = new Position(Collections.nCopies(clients.size(), 0), TableModel.ABSENT);
        Deque<Position> open = new ArrayDeque<>(List.of(furthest));
        Set<Position> seen = new HashSet<>();
        while (!open.isEmpty()) {
            Position position = open.pop();
            Map<Integer, Event> candidates = candidatesAt(position);
            if (candidates.isEmpty()) {
                return Optional.empty();
            }
            furthest = position.depth() > furthest.depth() ? position : furthest;
            candidates.forEach((client, event) -> position.table
                    .after(event.call(), event.answer())
                    .map(table -> {
                        List<Integer> taken = new ArrayList<>(position.taken);
                        taken.set(client, taken.get(client) + 1);
                        return new Position(taken, table);
                    })
                    .filter(seen::add)
                    .ifPresent(open::push));
        }
        return Optional.of("no order explains it; the longest leaves " + furthest.table + ", which suits none of "
                + candidatesAt(furthest));
    }

    /** The next call of each client, unless that of another ended before it began. */
    private Map<Integer, Event> candidatesAt(Position position) {
        Map<Integer, Event> next = new TreeMap<>();
        for (int client = 0; client < clients.size(); client++) {
            if (position.taken.get(client) < clients.get(client).size()) {
                next.put(client, clients.get(client).get(position.taken.get(client)));
            }
        }
        long firstEnd = next.values().stream().mapToLong(Event::ended).min().orElse(0);
        next.values().removeIf(event -> event.began() > firstEnd);
        return next;
    }
}

package io.tablerock.cli.history;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table as the documentation describes it, for one caller at a time. */
record TableModel(boolean exists, Map<String, Answer.Row> rows) {
    static final TableModel ABSENT = new TableModel(false, Map.of());

    private static final TableModel EMPTY = new TableModel(true, Map.of());

    /** The table after this call, or empty if the call could not have had this answer now. */
    Optional<TableModel> after(Call call, Answer answer) {
        if (call instanceof Call.CreateTable) {
            return exists ? given(answer, Answer.of(409)) : EMPTY.given(answer, Answer.of(Answer.OK));
        }
        if (!exists) {
            return given(answer, Answer.of(404));
        }
        if (call instanceof Call.Transaction transaction) {
            return after(transaction.writes(), answer);
        }
        if (call instanceof Call.Get get) {
            Answer.Row row = rows.get(get.row());
            return given(answer, row == null ? Answer.of(404) : Answer.read(Map.of(get.row(), row)));
        }
        return call instanceof Call.Query
                ? given(answer, Answer.read(rows))
                : ABSENT.given(answer, Answer.of(Answer.OK));
    }

    private Optional<TableModel> after(List<Call.Write> writes, Answer answer) {
        for (Call.Write write : writes) {
            if (statusOf(write) != Answer.OK) {
                return given(answer, Answer.of(statusOf(write)));
            }
        }
        if (answer.status() != Answer.OK) {
            return Optional.empty();
        }
        Map<String, Answer.Row> next = new HashMap<>(rows);
        for (Call.Write write : writes) {
            Answer.Row old = next.remove(write.row());
            if (write.action() == Call.Action.DELETE) {
                continue;
            }
            if (answer.written() == null || (old != null && !answer.written().isAfter(old.timestamp()))) {
                return Optional.empty();
            }
            boolean merges = write.action() == Call.Action.MERGE || write.action() == Call.Action.UPSERT_MERGE;
            Map<String, Integer> properties = new HashMap<>(merges && old != null ? old.properties() : Map.of());
            properties.putAll(write.properties());
            next.put(write.row(), new Answer.Row(properties, answer.written()));
        }
        return Optional.of(new TableModel(true, next));
    }

    private int statusOf(Call.Write write) {
        Answer.Row old = rows.get(write.row());
        return switch (write.action()) {
            case INSERT -> old == null ? Answer.OK : 409;
            case UPSERT_MERGE, UPSERT_REPLACE -> Answer.OK;
            case MERGE, REPLACE, DELETE ->
                old == null
                        ? 404
                        : write.ifMatch() == null || write.ifMatch().equals(old.timestamp()) ? Answer.OK : 412;
        };
    }

    private Optional<TableModel> given(Answer answer, Answer expected) {
        return answer.equals(expected) ? Optional.of(this) : Optional.empty();
    }
}

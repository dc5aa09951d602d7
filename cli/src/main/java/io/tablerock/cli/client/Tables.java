package io.tablerock.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.cli.console.CommandException;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The tables of an account, through the public API. */
public final class Tables {
    private final ServiceClient service;

    public Tables(ServiceClient service) {
        this.service = service;
    }

    /** Azure hides its own tables of metrics from this list, so every name is one that a user could make. */
    public List<TableName> list() {
        List<TableName> names = new ArrayList<>();
        String next = null;
        do {
            Reply page = service.send(
                    "GET", next == null ? "Tables" : "Tables?" + Query.encode(Map.of("NextTableName", next)), null);
            JsonNode tables = page.json().path("value");
            if (!tables.isArray()) {
                throw new CommandException(service.connection() + " does not answer as a table service does");
            }
            tables.findValuesAsText(PropertyNames.TABLE_NAME).stream()
                    .filter(TableName::isLegal)
                    .forEach(name -> names.add(TableName.of(name)));
            next = page.header().apply("x-ms-continuation-NextTableName");
        } while (next != null);
        return names;
    }

    /** Waits if Azure is still deleting a table of this name. Returns whether it made one. */
    public boolean create(TableName table, boolean mayExist) {
        ServiceRequest request = ServiceRequest.of("POST", "Tables")
                .with(Body.of(("{\"TableName\":\"" + table + "\"}").getBytes(UTF_8)));
        for (Backoff backoff = service.backoff(); ; ) {
            try {
                service.send(request);
                return true;
            } catch (RefusedException refused) {
                if (refused.is(ServiceError.TABLE_ALREADY_EXISTS) && (mayExist || refused.mayHaveLanded())) {
                    return refused.mayHaveLanded();
                }
                if (!refused.is(ServiceError.TABLE_BEING_DELETED) || !backoff.pause()) {
                    throw refused;
                }
            }
        }
    }

    /** Returns whether there was such a table. */
    public boolean delete(TableName table, boolean mayBeAbsent) {
        try {
            service.send("DELETE", "Tables('" + table + "')", null);
            return true;
        } catch (RefusedException refused) {
            if (refused.status() == 404 && (mayBeAbsent || refused.mayHaveLanded())) {
                return refused.mayHaveLanded();
            }
            throw refused;
        }
    }
}

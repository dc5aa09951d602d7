package io.tablerock.server.admin;

import static java.util.Objects.requireNonNull;

import io.tablerock.engine.TableEngine;
import io.tablerock.engine.table.Table;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** What a {@link Route}'s handler is given. Its methods block, and throw {@link ServiceException} to refuse. */
record AdminCall(
        TableEngine engine,
        String account,
        Map<String, String> arguments,
        Map<String, String> query,
        InputStream body) {
    String argument(String name) {
        return requireNonNull(arguments.get("{" + name + "}"));
    }

    TableName tableName() {
        return TableName.of(argument("table"));
    }

    Table table() {
        return engine.catalogue()
                .find(account, tableName())
                .join()
                .orElseThrow(ServiceError.TABLE_NOT_FOUND::exception);
    }

    static Duration seconds(String text, int min, Duration max) {
        Value seconds = Value.parse(EdmType.INT64, text);
        if (seconds == null || seconds.number() < min || seconds.number() > max.toSeconds()) {
            throw ServiceError.OUT_OF_RANGE_INPUT.exception(
                    "Give a whole number of seconds from " + min + " to " + max.toSeconds() + ".");
        }
        return Duration.ofSeconds(seconds.number());
    }

    /** The answer to a change that yields false if there is no such table. */
    static Response done(CompletableFuture<Boolean> change) {
        if (!change.join()) {
            throw ServiceError.TABLE_NOT_FOUND.exception();
        }
        return new Response(204);
    }
}

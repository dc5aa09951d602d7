package io.tablerock.server.admin;

import io.tablerock.engine.TableEngine;
import io.tablerock.engine.table.Commits;
import io.tablerock.engine.table.Table;
import io.tablerock.interchange.format.Format;
import io.tablerock.interchange.format.QueryPage;
import io.tablerock.interchange.format.RowWriter;
import io.tablerock.interchange.format.WriteOptions;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.filter.FilterParser;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.Page;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.payload.EntitySet;
import io.tablerock.protocol.payload.JsonFormat;
import io.tablerock.protocol.payload.PayloadFormat;
import io.tablerock.protocol.payload.Selection;
import io.tablerock.server.console.WebConsole;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A table, or the rows that pass a filter, as a file. Each page is read at its own moment, as a client's would be. */
final class ExportRoutes {
    /** Rows are turned into text in slices of about this size, since text may take many times their memory. */
    private static final int SLICE_BYTES = 128 << 10;

    private ExportRoutes() {}

    static List<Route> all(WebConsole console) {
        return List.of(
                Route.quick("GET", "tables/{table}/export/{extension}", ExportRoutes::file),
                Route.quick(
                        "POST",
                        "tables/{table}/export/{extension}",
                        call -> JsonResponse.of(Map.of("url", console.offer(file(call))))));
    }

    /** Whatever is wrong with the call is thrown from here, before the answer has begun. */
    private static Response file(AdminCall call) {
        Table table = call.table();
        Filter filter = FilterParser.parse(call.query().getOrDefault("$filter", ""));
        String name = table.name() + "." + call.argument("extension");
        Format format = Format.ofFile(name);
        if (format == null || !format.stemOf(name).equals(table.name().toString())) {
            throw ServiceError.INVALID_INPUT.exception(
                    "The formats are jsonl, json, csv and tsv, each also with .gz after it.");
        }
        WriteOptions options =
                new WriteOptions(Format.isGzipName(name), false, null, Path.of(System.getProperty("java.io.tmpdir")));
        return new Response(200)
                .header("Content-Disposition", "attachment; filename=\"" + name + "\"")
                .streamedBody("application/octet-stream", out -> {
                    try (RowWriter writer = format.write(out, options)) {
                        writeRows(call.engine(), table, filter, writer);
                    } catch (UncheckedIOException tempFolder) {
                        // As it is, it would be taken for a client that has gone, and so not be logged.
                        throw new IllegalStateException("An export could not " + tempFolder.getMessage(), tempFolder);
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                });
    }

    private static void writeRows(TableEngine engine, Table table, Filter filter, RowWriter writer) throws IOException {
        EntitySet set = new EntitySet("", table.account(), table.name().toString(), 0);
        EntityKey next = null;
        do {
            // A query goes on in whichever table has the name now, which would end half a file as if it were whole.
            Page<Entity, EntityKey> page = Commits.await(
                            engine.queries().entities(table, filter, Limits.PAGE_ROWS_MAX, next, null))
                    .filter(found ->
                            Commits.await(engine.catalogue().latest(table)).isPresent())
                    .orElseThrow(() -> new IOException("the table was deleted, emptied or replaced"));
            for (List<Entity> rest = page.items(); !rest.isEmpty(); ) {
                PayloadFormat.Feed feed = JsonFormat.MINIMAL_METADATA.entities(firstSlice(rest), set, Selection.ALL);
                writer.write(Body.of(new QueryPage(Body.of(feed.text())).lines()));
                rest = rest.subList(feed.count(), rest.size());
            }
            next = page.next();
        } while (next != null);
        writer.finish();
    }

    private static List<Entity> firstSlice(List<Entity> entities) {
        int count = 0;
        for (long bytes = 0; count < entities.size() && bytes < SLICE_BYTES; count++) {
            bytes += entities.get(count)
                    .properties()
                    .entityBytes(entities.get(count).key());
        }
        return entities.subList(0, count);
    }
}

package io.tablerock.server.console;

import static java.util.Objects.requireNonNull;

import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.ServiceError;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page and its parts, read from the jar each time, so that a console that is not in use takes no memory. */
final class StaticFiles {
    /** No segment starts with a dot, so no name leaves the folder. */
    private static final Pattern NAME = Pattern.compile("(?:/\\w[\\w.-]{0,63}){1,4}\\.(html|js|css|svg)");

    private static final Map<String, String> CONTENT_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    private StaticFiles() {}

    /** {@code path} is what follows the console's own. Blocks, and throws a 404 if there is no such file. */
    static Response read(String path) {
        Matcher name = NAME.matcher(path.isEmpty() || path.equals("/") ? "/index.html" : path);
        try (InputStream file = name.matches() ? StaticFiles.class.getResourceAsStream("web" + name.group()) : null) {
            if (file == null) {
                throw ServiceError.RESOURCE_NOT_FOUND.exception();
            }
            byte[] content = file.readAllBytes();
            return new Response(200)
                    .header("Cache-Control", "no-cache")
                    .body(
                            requireNonNull(CONTENT_TYPES.get(name.group(1))),
                            new ByteWriter(content.length).put(content));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}

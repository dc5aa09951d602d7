package io.tablerock.server.admin;

import io.tablerock.protocol.http.Response;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One admin call.
 *
 * @param pattern the segments of its path, where {@code {name}} stands for an argument
 * @param isLong whether it may take minutes. Only a few such calls run at once, and they hold up no others
 * @param handler may block
 */
record Route(String method, List<String> pattern, boolean isLong, Function<AdminCall, Response> handler) {
    static Route quick(String method, String path, Function<AdminCall, Response> handler) {
        return new Route(method, List.of(path.split("/", -1)), false, handler);
    }

    static Route slow(String method, String path, Function<AdminCall, Response> handler) {
        return new Route(method, List.of(path.split("/", -1)), true, handler);
    }

    boolean isAt(List<String> segments) {
        return segments.size() == pattern.size()
                && IntStream.range(0, pattern.size())
                        .allMatch(i -> isArgument(i) || pattern.get(i).equals(segments.get(i)));
    }

    /** By their names, braces and all. */
    Map<String, String> argumentsIn(List<String> segments) {
        return IntStream.range(0, pattern.size())
                .filter(this::isArgument)
                .boxed()
                .collect(Collectors.toMap(pattern::get, segments::get));
    }

    private boolean isArgument(int index) {
        return pattern.get(index).startsWith("{");
    }
}

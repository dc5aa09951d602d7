package io.tablerock.interchange.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads objects one after another, or in an array, or in the {@code {"value":[...]}} of a saved response. */
final class JsonRowReader implements RowReader {
    private static final Set<String> WRAPPERS = Set.of("value", "items");

    private final JsonParser parser;
    private final RowMaker maker;
    private boolean wrapped;

    JsonRowReader(InputStream in, ReadOptions options) throws IOException {
        parser = options.encoding().equals(UTF_8)
                ? JsonFields.FACTORY.createParser(in)
                : JsonFields.FACTORY.createParser(new TextInput(in, options.encoding()));
        maker = new RowMaker(options.mapping());
    }

    @Override
    public @Nullable Row next() throws IOException {
        long line = 0;
        try {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                line = parser.currentTokenLocation().getLineNr();
                if (token == JsonToken.START_OBJECT) {
                    Map<String, Field> fields = readObject();
                    if (fields != null) {
                        return maker.make(fields, line);
                    }
                } else if (token == JsonToken.END_ARRAY) {
                    leaveWrapper();
                } else if (token != JsonToken.START_ARRAY || !isTopLevel()) {
                    throw new BadInputException("a row must be a JSON object");
                }
                line = 0;
            }
            return null;
        } catch (BadInputException bad) {
            throw bad.atLine(line > 0 ? line : parser.currentLocation().getLineNr());
        } catch (JsonProcessingException malformed) {
            // A row that is cut short is noticed only on the line after it.
            long noticed = parser.currentLocation().getLineNr();
            throw JsonFields.explain(malformed)
                    .at(line > 0 && line < noticed ? "lines " + line + " to " + noticed : "line " + noticed);
        }
    }

    @Override
    public List<String> notes() {
        return maker.notes();
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }

    /** Null if the object turns out to wrap the rows, in which case the parser is left inside their array. */
    private @Nullable Map<String, Field> readObject() throws IOException {
        boolean mayWrap = isTopLevel();
        JsonFields object = new JsonFields();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && mayWrap && object.isEmpty() && WRAPPERS.contains(name)) {
                wrapped = true;
                return null;
            }
            object.add(name, parser);
        }
        return object.finish();
    }

    private void leaveWrapper() throws IOException {
        while (wrapped && parser.nextToken() != JsonToken.END_OBJECT) {
            parser.skipChildren();
        }
        wrapped = false;
    }

    private boolean isTopLevel() {
        return parser.getParsingContext().getNestingDepth() == 1;
    }
}

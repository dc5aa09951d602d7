package io.tablerock.interchange.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.protocol.model.Value;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Streams Azurite's {@code __azurite_db_table__.json}, table by table. Closing it closes its stream.
 *
 * <p>The file is {@code {"collections":[{"name":..,"data":[..]},..]}}. An early collection lists the tables, and each
 * later one, named {@code account$table}, holds the rows of one. Faults are {@link BadInputException}s.
 */
public final class AzuriteFile implements Closeable {
    public static final String NAME = "__azurite_db_table__.json";

    public record Table(String account, TableName name, AzuriteSettings settings) {}

    private static final String CATALOGUE = "$TABLES_COLLECTION$";
    private static final String ACCOUNTS = "$SERVICES_COLLECTION$";
    private static final int GUID_LENGTH_MAX = "{00000000-0000-0000-0000-000000000000}".length();

    private final JsonParser parser;
    private final RowMaker maker = new RowMaker(Mapping.DEFAULT);
    private final List<Table> tables = new ArrayList<>();
    private final Map<String, AzuriteSettings> accountSettings = new HashMap<>();
    /** By the lower-case name of their collections. */
    private final Map<String, Table> unread = new LinkedHashMap<>();

    private boolean inCollections;
    /** The table whose rows the parser is among. */
    private @Nullable Table current;

    /** Reads as far as the list of tables. An empty file, which Azurite leaves if it never saved, has none. */
    public AzuriteFile(InputStream in) throws IOException {
        parser = JsonFields.FACTORY.createParser(Format.unzipped(in));
        try {
            if (parser.nextToken() != null) {
                require(parser.currentToken() == JsonToken.START_OBJECT && seek("collections"));
                inCollections = true;
                readCatalogue();
            }
        } catch (JsonProcessingException malformed) {
            throw JsonFields.explain(malformed);
        }
    }

    /** Every table of every account. */
    public List<Table> tables() {
        return List.copyOf(tables);
    }

    /** By account, for those that have any. They are all there once {@link #nextTable} has returned null. */
    public Map<String, AzuriteSettings> accountSettings() {
        return Map.copyOf(accountSettings);
    }

    /** Moves to the next of {@link #tables}, in the file's order, or returns null after the last. */
    public @Nullable Table nextTable() throws IOException {
        try {
            if (current != null) {
                skipRows();
                current = null;
            }
            for (String name = nextCollection(); name != null; name = nextCollection()) {
                current = unread.remove(name.toLowerCase(Locale.ROOT));
                if (current != null) {
                    return current;
                }
                passOver(name);
            }
        } catch (JsonProcessingException malformed) {
            throw JsonFields.explain(malformed);
        }
        return unread.isEmpty()
                ? null
                : unread.remove(unread.keySet().iterator().next());
    }

    /** The next entity of this table, in no order, or null. Its Timestamp is 0 if the file has none. */
    public @Nullable Entity nextEntity() throws IOException {
        if (current == null) {
            return null;
        }
        String place = "table " + current.name();
        try {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                skipRest();
                current = null;
                return null;
            }
            Map<String, Field> fields = new LinkedHashMap<>();
            Map<String, String> header = readDocument(fields);
            EntityKey key =
                    new EntityKey(text(header, PropertyNames.PARTITION_KEY), text(header, PropertyNames.ROW_KEY));
            place += ", key " + Row.nameOf(key);
            fields.replaceAll((name, field) -> field.type() == EdmType.GUID ? decodedGuid(field) : field);
            fields.put(PropertyNames.PARTITION_KEY, new Field(EdmType.STRING, key.partitionKey()));
            fields.put(PropertyNames.ROW_KEY, new Field(EdmType.STRING, key.rowKey()));
            long timestamp = Ticks.parse(header.getOrDefault("lastModifiedTime", ""));
            return new Entity(key, Math.max(0, timestamp), maker.make(fields, 0).properties());
        } catch (BadInputException refusedByAzure) {
            throw refusedByAzure.at(place);
        } catch (JsonProcessingException malformed) {
            throw JsonFields.explain(malformed).at(place);
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }

    private void readCatalogue() throws IOException {
        for (String name = nextCollection(); !CATALOGUE.equals(name); name = nextCollection()) {
            require(name != null && name.startsWith("$"));
            passOver(name);
        }
        while (parser.nextToken() == JsonToken.START_OBJECT) {
            AzuriteSettings settings = new AzuriteSettings(parser);
            String name = settings.text("/table");
            if (!TableName.isLegal(name)) {
                throw new BadInputException("Azure allows no table called " + BadInputException.quote(name));
            }
            Table table = new Table(settings.text("/account"), TableName.of(name), settings);
            Table namesake = unread.putIfAbsent((table.account() + "$" + name).toLowerCase(Locale.ROOT), table);
            if (namesake == null) {
                tables.add(table);
            } else if (!namesake.name().toString().equals(name)) {
                // Older versions of Azurite told them apart, so each has rows of its own.
                throw new BadInputException("to Azure, " + namesake.name() + " and " + name + " are the same table");
            }
        }
        skipRest();
    }

    /** Enters the next collection's array of documents and returns its name, or null if there are no more. */
    private @Nullable String nextCollection() throws IOException {
        if (inCollections && parser.nextToken() != JsonToken.START_OBJECT) {
            inCollections = false;
            skipRest();
        }
        if (!inCollections) {
            return null;
        }
        require(seek("name"));
        String name = parser.getText();
        require(seek("data") && parser.currentToken() == JsonToken.START_ARRAY);
        return name;
    }

    /** Returns the document's own plain members, and puts its {@code properties} in {@code fields}. */
    private Map<String, String> readDocument(Map<String, Field> fields) throws IOException {
        Map<String, String> members = new HashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_OBJECT && name.equals("properties")) {
                fields.putAll(JsonFields.read(parser));
            } else if (parser.currentToken() == JsonToken.VALUE_STRING) {
                members.put(name, parser.getText());
            } else {
                parser.skipChildren();
            }
        }
        return members;
    }

    /** Moves to the value of a later member of this object. */
    private boolean seek(String member) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            if (name.equals(member)) {
                return true;
            }
            parser.skipChildren();
        }
        return false;
    }

    /** Moves past a collection that is no table's. */
    private void passOver(@Nullable String collection) throws IOException {
        if (!ACCOUNTS.equals(collection)) {
            skipRows();
            return;
        }
        while (parser.nextToken() == JsonToken.START_OBJECT) {
            AzuriteSettings settings = new AzuriteSettings(parser);
            accountSettings.put(settings.text("/accountName"), settings);
        }
        skipRest();
    }

    private void skipRows() throws IOException {
        skipRest();
        skipRest();
    }

    /** Moves to the end of the array or object that the parser is inside. */
    private void skipRest() throws IOException {
        for (JsonToken token = parser.nextToken(); token != null && !token.isStructEnd(); token = parser.nextToken()) {
            parser.skipChildren();
        }
    }

    /** Azurite keeps a Guid as the base64 of its text, and encodes that again when it merges. Older files have it plain. */
    private static Field decodedGuid(Field field) {
        String text = field.text();
        while (text.length() > GUID_LENGTH_MAX) {
            Value decoded = Value.parse(EdmType.BINARY, text);
            if (decoded == null) {
                return field;
            }
            text = new String(decoded.bytes(), ISO_8859_1);
        }
        return new Field(EdmType.GUID, text);
    }

    private static String text(Map<String, String> document, String member) {
        String text = document.get(member);
        if (text == null) {
            throw new BadInputException("a record has no " + member);
        }
        return text;
    }

    private static void require(boolean expected) {
        if (!expected) {
            throw new BadInputException("this is not Azurite's " + NAME);
        }
    }
}

package io.tablerock.protocol.payload;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.TableName;
import java.util.List;

/** JSON, at each of the three levels of OData metadata. Output is always one line of ASCII. */
public enum JsonFormat implements PayloadFormat {
    NO_METADATA("nometadata"),
    MINIMAL_METADATA("minimalmetadata"),
    FULL_METADATA("fullmetadata");

    private final String contentType;

    JsonFormat(String level) {
        // No spaces: the legacy .NET client looks for a substring.
        contentType = "application/json;odata=" + level + ";streaming=true;charset=utf-8";
    }

    @Override
    public String contentType() {
        return contentType;
    }

    @Override
    public EntityDraft read(Body body) {
        return JsonReader.read(body);
    }

    @Override
    public ByteWriter entity(Entity entity, EntitySet set, Selection selection) {
        ByteWriter out = open(512 + entity.properties().bytes().length * 3 / 2, set, "/@Element", selection);
        new JsonEntityWriter(out, this, set, selection).write(entity);
        return close(out, '}');
    }

    @Override
    public Feed entities(List<Entity> entities, EntitySet set, Selection selection) {
        ByteWriter out =
                open(likelyBytes(entities, selection), set, "", selection).latin1("\"value\":[");
        JsonEntityWriter writer = new JsonEntityWriter(out, this, set, selection);
        int count = 0;
        while (count < entities.size() && out.length() < Limits.PAGE_TEXT_BYTES_MAX) {
            out.put('{');
            writer.write(entities.get(count++));
            close(out, '}').put(',');
        }
        return new Feed(close(out, ']').put('}'), count);
    }

    @Override
    public ByteWriter table(TableName table, EntitySet set) {
        return writeTable(open(256, set, "/@Element", Selection.ALL), table, set);
    }

    @Override
    public ByteWriter tables(List<TableName> tables, EntitySet set) {
        ByteWriter out = open(256, set, "", Selection.ALL).latin1("\"value\":[");
        for (TableName table : tables) {
            writeTable(out.put('{'), table, set).put(',');
        }
        return close(out, ']').put('}');
    }

    @Override
    public ByteWriter error(String code, String message) {
        // Nothing more may be added: the Python SDK fails on a member that it does not know.
        ByteWriter out =
                new ByteWriter(320).latin1("{\"odata.error\":{\"code\":\"").latin1(code);
        return JsonText.write(out.latin1("\",\"message\":{\"lang\":\"en-US\",\"value\":\""), message)
                .latin1("\"}}}");
    }

    private ByteWriter writeTable(ByteWriter out, TableName table, EntitySet set) {
        if (this == FULL_METADATA) {
            out.latin1("\"odata.type\":\"" + set.typeName() + "\",\"odata.id\":\"" + set.url(table));
            out.latin1("\",\"odata.editLink\":\"" + set.link(table) + "\",");
        }
        return out.latin1("\"TableName\":\"" + table + "\"}");
    }

    private ByteWriter open(int capacity, EntitySet set, String suffix, Selection selection) {
        ByteWriter out = new ByteWriter(capacity).put('{');
        if (this != NO_METADATA) {
            out.latin1("\"odata.metadata\":\"")
                    .latin1(set.baseUrl())
                    .latin1("/$metadata#")
                    .latin1(set.name())
                    .latin1(suffix);
            String selected = selection.text();
            if (selected != null) {
                JsonText.write(out.latin1("&$select="), selected);
            }
            out.put('"').put(',');
        }
        return out;
    }

    /** Every member and element is written with a comma after it, and the closing bracket replaces the last. */
    private static ByteWriter close(ByteWriter out, char bracket) {
        if (out.array()[out.length() - 1] == ',') {
            out.truncate(out.length() - 1);
        }
        return out.put(bracket);
    }

    /** Enough for most pages, since growing a large buffer costs as much as filling it. */
    private int likelyBytes(List<Entity> entities, Selection selection) {
        int bytes = 256;
        for (Entity entity : entities) {
            int stored = selection.names() == null ? entity.properties().bytes().length : 0;
            bytes += (this == FULL_METADATA ? 480 : 240) + stored + Math.min(stored, 1024);
        }
        return bytes;
    }
}

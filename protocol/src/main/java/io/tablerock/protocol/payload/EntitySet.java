package io.tablerock.protocol.payload;

import io.tablerock.protocol.http.PercentEncoding;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.TableName;

/**
 * A table, or the set of an account's tables, as the links in a response name it.
 *
 * @param baseUrl scheme, host and, in path style, the account; in ASCII that needs no escaping in JSON or XML
 * @param now the time of the response, in ticks
 */
public record EntitySet(String baseUrl, String account, String name, long now) {
    public static final String TABLES = "Tables";

    public String url(EntityKey key) {
        ByteWriter out = new ByteWriter(160).latin1(baseUrl).put('/');
        writeLink(out, key);
        return out.toString();
    }

    public String url(TableName table) {
        return baseUrl + "/" + link(table);
    }

    /** Appends the entity's address, relative to the base. */
    void writeLink(ByteWriter out, EntityKey key) {
        PercentEncoding.encode(
                out.latin1(name).latin1("(PartitionKey='"), key.partitionKey().replace("'", "''"));
        PercentEncoding.encode(out.latin1("',RowKey='"), key.rowKey().replace("'", "''"));
        out.put('\'').put(')');
    }

    String link(TableName table) {
        return name + "('" + table + "')";
    }

    String typeName() {
        return account + "." + name;
    }
}

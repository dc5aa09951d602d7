package io.tablerock.protocol.payload;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.TableName;
import java.util.List;

/** One way to spell entities, tables and errors. Implementations are immutable. */
public interface PayloadFormat {
    String contentType();

    /** Reads an entity, or a table as its one property. Throws a 400 if the body is malformed. */
    EntityDraft read(Body body);

    ByteWriter entity(Entity entity, EntitySet set, Selection selection);

    ByteWriter entities(List<Entity> entities, EntitySet set, Selection selection);

    ByteWriter table(TableName table, EntitySet set);

    ByteWriter tables(List<TableName> tables, EntitySet set);

    ByteWriter error(String code, String message);
}

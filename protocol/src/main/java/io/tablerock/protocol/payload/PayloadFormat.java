package io.tablerock.protocol.payload;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.TableName;
import java.util.List;

/** One way to spell entities, tables and errors. Implementations are immutable. */
public interface PayloadFormat {
    /** A list of entities as text, and how many it holds. */
    record Feed(ByteWriter text, int count) {}

    String contentType();

    /** Reads an entity, or a table as its one property. Throws a 400 if the body is malformed. */
    EntityDraft read(Body body);

    ByteWriter entity(Entity entity, EntitySet set, Selection selection);

    /** Stops early, though after at least one, if the text reaches {@link Limits#PAGE_TEXT_BYTES_MAX}. */
    Feed entities(List<Entity> entities, EntitySet set, Selection selection);

    ByteWriter table(TableName table, EntitySet set);

    ByteWriter tables(List<TableName> tables, EntitySet set);

    ByteWriter error(String code, String message);
}

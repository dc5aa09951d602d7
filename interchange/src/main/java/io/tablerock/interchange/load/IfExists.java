package io.tablerock.interchange.load;

import io.tablerock.interchange.format.BadInputException;
import io.tablerock.interchange.format.Row;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceException;

/** What becomes of a row whose key is taken, whether in the table or by an earlier row of the same file. */
public enum IfExists {
    FAIL,
    SKIP,
    MERGE,
    REPLACE;

    EntityWrite writeOf(Row row) {
        EntityWrite.Action action = switch (this) {
            case FAIL, SKIP -> EntityWrite.Action.INSERT;
            case MERGE -> EntityWrite.Action.MERGE;
            case REPLACE -> EntityWrite.Action.REPLACE;
        };
        return new EntityWrite(action, row.key(), row.properties(), null);
    }

    /** The one row that has the effect of writing both in turn. */
    Row combine(Row earlier, Row later) {
        return switch (this) {
            case FAIL ->
                throw new BadInputException(later.place() + ": the key is also on "
                        + (earlier.line() > 0 ? "line " + earlier.line() : "an earlier row")
                        + "; --if-exists skip, merge or replace allows that");
            case SKIP -> earlier;
            case REPLACE -> later;
            case MERGE -> {
                PropertyList merged = later.properties().mergedOver(earlier.properties());
                try {
                    merged.checkLimits(later.key());
                } catch (ServiceException tooLarge) {
                    throw new BadInputException(
                            later.place() + ": " + tooLarge.failure().message());
                }
                yield new Row(later.key(), merged, later.line());
            }
        };
    }
}

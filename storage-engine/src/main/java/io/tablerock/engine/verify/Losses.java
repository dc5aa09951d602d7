package io.tablerock.engine.verify;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.rocks.Gap;
import io.tablerock.engine.rocks.Salvage;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.protocol.model.EntityKey;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Puts into an operator's words what a salvage has to do without. */
final class Losses {
    private static final String UNDONE = "may be missing, out of date, or back from deletion";

    /** The records of tables, service properties and deletions, which sort before all rows. */
    private static final KeyRange CATALOGUE = new KeyRange(new byte[0], StoreKeys.RECLAIM_JOBS.end());

    private Losses() {}

    static List<String> of(Salvage salvage, Audit audit) {
        Set<String> losses = new LinkedHashSet<>();
        long missingGroups = salvage.missingGroups();
        if (missingGroups > 0) {
            losses.add(missingGroups + " or more acknowledged writes are gone, so any table or entity " + UNDONE);
        }
        salvage.lostFiles()
                .forEach(file -> losses.add("nothing of " + file + " can be read, so any table or entity " + UNDONE));
        for (Gap gap : salvage.gaps()) {
            if (gap.overlaps(CATALOGUE)) {
                losses.add("part of the catalogue cannot be read, so tables and their settings " + UNDONE);
            }
            for (FoundTable table : audit.tables()) {
                KeyRange rows = StoreKeys.entities(table.record().id());
                if (gap.overlaps(rows)) {
                    losses.add("entities of " + table + " from "
                            + place(rows, gap.keys().start(), "its start") + " up to "
                            + place(rows, gap.keys().end(), "its end") + " " + UNDONE);
                }
            }
        }
        audit.faults().forEach(fault -> losses.add("left out are " + fault));
        return List.copyOf(losses);
    }

    /** The bounds of a gap are keys that were really stored. */
    private static String place(KeyRange rows, byte[] key, String outside) {
        if (Arrays.compareUnsigned(key, rows.start()) < 0 || Arrays.compareUnsigned(key, rows.end()) >= 0) {
            return outside;
        }
        EntityKey entity = StoreKeys.entityKey(key, key.length);
        return "('" + entity.partitionKey() + "', '" + entity.rowKey() + "')";
    }
}

package io.tablerock.server.auth;

import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.operation.Operation;

/** The letters of a SAS's {@code sp}. */
record Permissions(String letters) {
    /** Requires at least one of the letters. */
    void requireAny(String wanted) {
        if (wanted.chars().noneMatch(this::has)) {
            throw ServiceError.PERMISSION_MISMATCH.exception();
        }
    }

    /** The letters for entities are the same in both kinds of SAS, and each write of a transaction needs its own. */
    void requireFor(Operation.OnEntities operation) {
        if (!(operation instanceof Operation.WriteEntities transaction)) {
            requireAny("r");
            return;
        }
        for (int i = 0; i < transaction.writes().size(); i++) {
            EntityWrite write = transaction.writes().get(i);
            boolean allowed = switch (write.action()) {
                case INSERT -> has('a');
                case REPLACE, MERGE -> has('u') && (write.ifMatch() != null || has('a'));
                case DELETE -> has('d');
            };
            if (!allowed) {
                throw ServiceError.PERMISSION_MISMATCH.exception().at(i);
            }
        }
    }

    private boolean has(int letter) {
        return letters.indexOf(letter) >= 0;
    }
}

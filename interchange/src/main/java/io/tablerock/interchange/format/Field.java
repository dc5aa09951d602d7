package io.tablerock.interchange.format;

import io.tablerock.protocol.model.EdmType;

/** One value as a file spells it, not yet checked against its type. */
record Field(EdmType type, String text, Notation notation) {
    Field(EdmType type, String text) {
        this(type, text, Notation.UNSTATED);
    }
}

package io.tablerock.interchange.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Value;
import io.tablerock.protocol.payload.JsonText;

/** Spells CSV cells. {@code raw} leaves formulas unguarded. */
record CsvCells(char delimiter, boolean raw) {

    ByteWriter putText(ByteWriter out, String text) {
        return putQuoted(out, raw ? text : CellText.guard(text));
    }

    /** Two cells: the value, and its type. */
    ByteWriter putTyped(ByteWriter out, EdmType type, String text) {
        if (type == EdmType.STRING && hasHalfPair(text)) {
            return putQuoted(out, JsonText.quote(text)).put(delimiter).latin1(CellText.JSON_STRING_TYPE);
        }
        return (isNegativeNumber(type, text) ? putQuoted(out, text) : putText(out, text))
                .put(delimiter)
                .latin1(TypeNames.of(type));
    }

    private ByteWriter putQuoted(ByteWriter out, String cell) {
        return out.put((needsQuotes(cell) ? '"' + cell.replace("\"", "\"\"") + '"' : cell).getBytes(UTF_8));
    }

    /** A spreadsheet may split at another delimiter than ours, and run what follows it. */
    private boolean needsQuotes(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c == delimiter || c < ' ' || c == '"' || c == ',' || c == ';') {
                return true;
            }
        }
        return cell.startsWith(" ") || cell.endsWith(" ");
    }

    private static boolean isNegativeNumber(EdmType type, String text) {
        return !type.isBytes()
                && text.startsWith("-")
                && !text.startsWith("-I")
                && Value.parse(EdmType.DOUBLE, text) != null;
    }

    private static boolean hasHalfPair(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return !UTF_8.newEncoder().canEncode(text);
            }
        }
        return false;
    }
}

package io.tablerock.interchange.format;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;

/** The two escapes that make any text safe in a CSV cell, each with its undoing. */
final class CellText {
    /** The type of a cell that is a JSON literal, because its String has half a surrogate pair, which UTF-8 lacks. */
    static final String JSON_STRING_TYPE = "JsonString";

    /** The last four are the full-width forms, which some spreadsheets run too. */
    private static final String FORMULA_STARTS = "=+-@\t\r\n＝＋－＠";

    private CellText() {}

    /** Puts an apostrophe before a formula, and before what looks like one already guarded, so that it can be undone. */
    static String guard(String text) {
        return isFormula(text) ? "'" + text : text;
    }

    static String unguard(String cell) {
        return cell.startsWith("'") && isFormula(cell) ? cell.substring(1) : cell;
    }

    static String fromJsonString(String cell) {
        try (JsonParser parser = JsonFields.FACTORY.createParser(cell)) {
            String text = parser.nextTextValue();
            if (text == null || parser.nextToken() != null) {
                throw new JsonParseException("not one string");
            }
            return text;
        } catch (IOException malformed) {
            throw new BadInputException(BadInputException.quote(cell) + " is not a valid " + JSON_STRING_TYPE);
        }
    }

    private static boolean isFormula(String text) {
        int at = 0;
        while (at < text.length() && (text.charAt(at) == '\'' || text.charAt(at) == ' ')) {
            at++;
        }
        return at < text.length() && FORMULA_STARTS.indexOf(text.charAt(at)) >= 0;
    }
}

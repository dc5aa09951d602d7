package io.tablerock.protocol.filter;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.model.Value;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Cuts a filter into words, literals and punctuation, one token ahead of the parser. */
final class FilterLexer {
    /** How much of the client's text an error message quotes. */
    private static final int QUOTED_LENGTH_MAX = 1000;

    private final String text;
    private int at;
    private String word = "";
    private @Nullable Value literal;

    FilterLexer(String text) {
        this.text = text;
        advance();
    }

    /** The current token if it is a name, a keyword or a punctuation mark; else empty. */
    String word() {
        return word;
    }

    @Nullable
    Value literal() {
        return literal;
    }

    boolean atEnd() {
        return word.isEmpty() && literal == null;
    }

    /** Consumes the current token if it is {@code expected}. */
    boolean accept(String expected) {
        boolean found = word.equals(expected);
        if (found) {
            advance();
        }
        return found;
    }

    /** Azure reports the offset just past the token that it could not use. */
    ServiceException syntaxError() {
        return ServiceError.INVALID_INPUT.exception("Syntax error at position " + at + " in '" + abridged(text) + "'.");
    }

    void advance() {
        word = "";
        literal = null;
        while (Character.isWhitespace(peek(0))) {
            at++;
        }
        if (at == text.length()) {
            return;
        }
        if (peek(0) == '\'') {
            literal = Value.of(quoted());
        } else if (isDigit(peek(0)) || (peek(0) == '-' && isDigit(peek(1)))) {
            literal = number();
        } else if (PropertyNames.isStart(peek(0))) {
            readWord();
        } else {
            word = String.valueOf(text.charAt(at++));
        }
    }

    private void readWord() {
        int start = at;
        while (PropertyNames.isPart(peek(0))) {
            at++;
        }
        String name = text.substring(start, at);
        literal = peek(0) == '\'' ? prefixed(name, start) : Value.parse(EdmType.BOOLEAN, name);
        word = literal == null ? name : "";
    }

    /** Reads a literal such as {@code guid'...'}, or nothing if the word is no type's prefix, as in {@code eq'a'}. */
    private @Nullable Value prefixed(String prefix, int start) {
        return switch (prefix.toLowerCase(Locale.ROOT)) {
            case "datetime" -> parse(EdmType.DATE_TIME, quoted(), start);
            case "guid" -> parse(EdmType.GUID, quoted(), start);
            case "x", "binary" -> binary(quoted(), start);
            default -> null;
        };
    }

    private Value binary(String hex, int start) {
        try {
            return Value.of(HexFormat.of().parseHex(hex));
        } catch (IllegalArgumentException malformed) {
            throw unrecognized(EdmType.BINARY, start);
        }
    }

    private Value number() {
        int start = at++;
        EdmType type = EdmType.INT32;
        skipDigits();
        if (peek(0) == '.') {
            type = EdmType.DOUBLE;
            at++;
            skipDigits();
        }
        if (peek(0) == 'e' || peek(0) == 'E') {
            int signLength = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
            if (isDigit(peek(1 + signLength))) {
                type = EdmType.DOUBLE;
                at += 1 + signLength;
                skipDigits();
            }
        }
        String digits = text.substring(start, at);
        char suffix = Character.toUpperCase(peek(0));
        if (suffix == 'L' || suffix == 'D') {
            type = suffix == 'L' ? EdmType.INT64 : EdmType.DOUBLE;
            at++;
        }
        return parse(type, digits, start);
    }

    private String quoted() {
        int end = QuotedText.endOf(text, at);
        if (end < 0) {
            throw ServiceError.INVALID_INPUT.exception("There is an unterminated string literal at position "
                    + text.length() + " in '" + abridged(text) + "'.");
        }
        String content = QuotedText.unquote(text, at, end);
        at = end;
        return content;
    }

    private Value parse(EdmType type, String content, int start) {
        Value value = Value.parse(type, content);
        if (value == null) {
            throw unrecognized(type, start);
        }
        return value;
    }

    private ServiceException unrecognized(EdmType type, int start) {
        return ServiceError.INVALID_INPUT.exception("Unrecognized '" + type.wireName() + "' literal '"
                + abridged(text.substring(start, at)) + "' at '" + start + "' in '" + abridged(text) + "'.");
    }

    private void skipDigits() {
        while (isDigit(peek(0))) {
            at++;
        }
    }

    /** The character {@code ahead} places on, or past the end one that belongs to no token. */
    private char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static String abridged(String quoted) {
        return quoted.length() <= QUOTED_LENGTH_MAX ? quoted : quoted.substring(0, QUOTED_LENGTH_MAX) + "...";
    }
}

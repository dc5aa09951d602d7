package io.tablerock.protocol.filter;

/** OData's string literal, as filters and key predicates write it: {@code 'it''s'}. */
public final class QuotedText {
    private QuotedText() {}

    /** The offset just past the literal that opens at {@code start}, or -1 if none opens there or it never closes. */
    public static int endOf(String text, int start) {
        if (!text.startsWith("'", start)) {
            return -1;
        }
        int quote = text.indexOf('\'', start + 1);
        while (quote >= 0 && text.startsWith("'", quote + 1)) {
            quote = text.indexOf('\'', quote + 2);
        }
        return quote < 0 ? -1 : quote + 1;
    }

    /** The text that the literal from {@code start} to {@code end} stands for. */
    public static String unquote(String text, int start, int end) {
        return text.substring(start + 1, end - 1).replace("''", "'");
    }
}

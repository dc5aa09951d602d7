package io.tablerock.protocol.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.protocol.model.ByteWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Writes XML on one line, as Azure spells it. Attributes are given as names and values in turn. */
final class XmlWriter {
    private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"utf-8\"?>";

    private final ByteWriter out = new ByteWriter(1024);
    private final Deque<String> open = new ArrayDeque<>();
    /** Whether the last start tag still lacks its bracket, so that an element left empty can close itself. */
    private boolean inStartTag;

    private XmlWriter(String preamble) {
        markup(preamble);
    }

    static XmlWriter document() {
        return new XmlWriter(DECLARATION);
    }

    /** Azure starts its access policies, service properties and statistics with a byte order mark. */
    static XmlWriter documentWithByteOrderMark() {
        return new XmlWriter('\ufeff' + DECLARATION);
    }

    XmlWriter start(String name, String... attributes) {
        finishStartTag();
        markup("<" + name);
        for (int i = 0; i < attributes.length; i += 2) {
            out.latin1(" " + attributes[i] + "=\"");
            escape(attributes[i + 1], "");
            out.put('"');
        }
        open.push(name);
        inStartTag = true;
        return this;
    }

    XmlWriter text(String text) {
        if (!text.isEmpty()) {
            finishStartTag();
            escape(text, "\"");
        }
        return this;
    }

    /** Text whose line feeds stay as they are, which is how clients expect to find those of an error message. */
    XmlWriter lines(String text) {
        finishStartTag();
        escape(text, "\"\n");
        return this;
    }

    XmlWriter end() {
        String name = open.pop();
        markup(inStartTag ? " />" : "</" + name + ">");
        inStartTag = false;
        return this;
    }

    /** An element that holds only text, or nothing at all if {@code content} is null. */
    XmlWriter element(String name, @Nullable Object content) {
        return content == null ? this : start(name).text(content.toString()).end();
    }

    int length() {
        return out.length();
    }

    /** Closes whatever is still open. */
    ByteWriter finish() {
        while (!open.isEmpty()) {
            end();
        }
        return out;
    }

    private void finishStartTag() {
        if (inStartTag) {
            out.put('>');
            inStartTag = false;
        }
    }

    private void markup(String markup) {
        out.put(markup.getBytes(UTF_8));
    }

    private void escape(String text, String safeHere) {
        text.codePoints().forEach(c -> {
            if (safeHere.indexOf(c) >= 0) {
                out.put(c);
                return;
            }
            switch (c) {
                case '<' -> out.latin1("&lt;");
                case '>' -> out.latin1("&gt;");
                case '&' -> out.latin1("&amp;");
                case '"' -> out.latin1("&quot;");
                default -> {
                    if (c >= ' ' && c < 0x80) {
                        out.put(c);
                    } else {
                        out.latin1("&#x" + Integer.toHexString(c) + ";");
                    }
                }
            }
        });
    }
}

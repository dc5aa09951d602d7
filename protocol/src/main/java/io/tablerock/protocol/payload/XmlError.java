package io.tablerock.protocol.payload;

import io.tablerock.protocol.model.ByteWriter;

/** The error body of the operations that speak only XML, and of requests that asked for no format. */
public final class XmlError {
    private XmlError() {}

    public static ByteWriter write(String code, String message) {
        return XmlWriter.document()
                .start("m:error", "xmlns:m", AtomFormat.METADATA_NAMESPACE)
                .element("m:code", code)
                .start("m:message", "xml:lang", "en-US")
                .lines(message)
                .finish();
    }
}

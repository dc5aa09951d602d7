package io.tablerock.protocol.http;

import io.tablerock.protocol.model.ByteWriter;

/** A stretch of an array that nobody modifies. */
@SuppressWarnings("ArrayRecordComponent") // A view, which is never compared.
public record Body(byte[] array, int offset, int length) {
    public static final Body EMPTY = of(new byte[0]);

    public static Body of(byte[] bytes) {
        return new Body(bytes, 0, bytes.length);
    }

    public static Body of(ByteWriter written) {
        return new Body(written.array(), 0, written.length());
    }

    public Body slice(int from, int to) {
        return new Body(array, offset + from, to - from);
    }
}

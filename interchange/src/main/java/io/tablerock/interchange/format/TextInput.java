package io.tablerock.interchange.format;

import io.tablerock.protocol.model.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** The characters of a file, with a bound on how many one row may take, so that an open quote cannot fill memory. */
final class TextInput extends Reader {
    private static final char BYTE_ORDER_MARK = 0xfeff;

    private final Reader decoded;
    private final Charset encoding;
    private long allowance = Long.MAX_VALUE;
    private boolean started;

    TextInput(InputStream in, Charset encoding) {
        this.decoded = new InputStreamReader(in, encoding.newDecoder());
        this.encoding = encoding;
    }

    /** Lets one more row be read. */
    void startRow() {
        allowance = Limits.BODY_BYTES_MAX;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (allowance < 0) {
            throw new BadInputException("the row is larger than an entity can be; is a closing quote missing?");
        }
        int count;
        try {
            count = decoded.read(into, offset, length);
        } catch (CharacterCodingException undecodable) {
            throw new BadInputException("the text here or soon after is not " + encoding
                    + "; name its encoding, such as --encoding windows-1252 or UTF-16");
        }
        allowance -= count;
        boolean marked = !started && count > 0 && into[offset] == BYTE_ORDER_MARK;
        started = true;
        if (marked) {
            System.arraycopy(into, offset + 1, into, offset, --count);
        }
        return marked && count == 0 ? read(into, offset, length) : count;
    }

    @Override
    public void close() throws IOException {
        decoded.close();
    }
}

package io.tablerock.engine.rocks;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * Writes a MANIFEST that puts the given table files at level 0, each claiming every key, and has every log replayed.
 * RocksDB's own repair does much the same, but Java cannot call it, and it works in place. The grammar dates from LevelDB:
 *
 * <pre>
 * manifest = fragment*                         in blocks of 32 KiB, which together hold one edit
 * fragment = maskedCrc32c:le32 length:le16 type:byte bytes
 * edit     = (tag:varint field*)*
 * </pre>
 */
final class ScratchManifest {
    private static final String NAME = "MANIFEST-000001";
    private static final String POINTER = "CURRENT";

    private static final int LOG_NUMBER = 2;
    private static final int NEXT_FILE_NUMBER = 3;
    private static final int LAST_SEQUENCE = 4;
    private static final int NEW_FILE = 100;

    /** Above any real file number or sequence number, so that every row is visible. */
    private static final long BEYOND_ALL = 1L << 55;

    private static final int HEADER_BYTES = 7;
    private static final int FRAGMENT_BYTES_MAX = (32 << 10) - HEADER_BYTES;
    private static final int WHOLE = 1;
    private static final int FIRST = 2;
    private static final int MIDDLE = 3;
    private static final int LAST = 4;
    private static final int CRC_MASK = 0xa282ead8;

    private ScratchManifest() {}

    static void write(Path folder, List<Path> tableFiles) throws IOException {
        ByteArrayOutputStream edit = new ByteArrayOutputStream();
        putVarints(edit, LOG_NUMBER, 0, NEXT_FILE_NUMBER, BEYOND_ALL, LAST_SEQUENCE, BEYOND_ALL);
        for (Path file : tableFiles) {
            long number = DataFolder.fileNumber(file);
            putVarints(edit, NEW_FILE, 0, number, Files.size(file));
            putInternalKey(edit, new byte[0]);
            putInternalKey(edit, Gap.END_OF_KEYS);
            putVarints(edit, 2 * number, 2 * number + 1); // Its sequence numbers need only differ from the others'.
        }
        Files.write(folder.resolve(NAME), fragments(edit.toByteArray()));
        Files.writeString(folder.resolve(POINTER), NAME + "\n");
    }

    /** Deletes the folder too. */
    static void delete(Path folder) throws IOException {
        Files.deleteIfExists(folder.resolve(NAME));
        Files.deleteIfExists(folder.resolve(POINTER));
        Files.delete(folder);
    }

    private static byte[] fragments(byte[] edit) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int start = 0; start < edit.length; start += FRAGMENT_BYTES_MAX) {
            int length = Math.min(FRAGMENT_BYTES_MAX, edit.length - start);
            boolean ends = start + length == edit.length;
            int type = start == 0 ? (ends ? WHOLE : FIRST) : (ends ? LAST : MIDDLE);
            CRC32C crc = new CRC32C();
            crc.update(type);
            crc.update(edit, start, length);
            out.writeBytes(ByteBuffer.allocate(HEADER_BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(Integer.rotateRight((int) crc.getValue(), 15) + CRC_MASK)
                    .putShort((short) length)
                    .put((byte) type)
                    .array());
            out.write(edit, start, length);
        }
        return out.toByteArray();
    }

    /** The key with a trailer of zeros: sequence number 0. */
    private static void putInternalKey(ByteArrayOutputStream out, byte[] key) {
        putVarints(out, key.length + Long.BYTES);
        out.writeBytes(Arrays.copyOf(key, key.length + Long.BYTES));
    }

    private static void putVarints(ByteArrayOutputStream out, long... numbers) {
        for (long number : numbers) {
            long rest = number;
            for (; rest >= 0x80; rest >>>= 7) {
                out.write((int) rest | 0x80);
            }
            out.write((int) rest);
        }
    }
}

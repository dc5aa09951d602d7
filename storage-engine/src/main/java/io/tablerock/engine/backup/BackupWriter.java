package io.tablerock.engine.backup;

import io.tablerock.engine.codec.ServicePropertiesRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.store.Row;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.ServiceProperties;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Writes the records of a {@link BackupFormat backup}, in the order that the format has them. Not thread-safe. */
final class BackupWriter {
    private static final int CHUNK_BYTES = 128 << 10;

    private final OutputStream out;
    private final ByteWriter chunk = new ByteWriter(2 * CHUNK_BYTES).latin1(BackupFormat.FIRST_LINE);
    private final CRC32C checksum = new CRC32C();
    private int recordStart;

    /** Writes to {@code out} in large pieces, and throws {@link UncheckedIOException} if that fails. */
    BackupWriter(OutputStream out) {
        this.out = out;
    }

    void settings(ServiceProperties properties) {
        begin(BackupFormat.SETTINGS).put(ServicePropertiesRecord.encode(properties));
        end();
    }

    /** Ids mean nothing outside one store, so they are written as 0. */
    void table(TableRecord table) {
        begin(BackupFormat.TABLE).put(table.renewed(() -> 0).encode());
        end();
    }

    void entity(Row row) {
        byte[] key = row.keyArray();
        int separator = StoreKeys.partitionKeyEnd(key);
        begin(BackupFormat.ENTITY)
                .bigEndian(row.version(), Long.BYTES)
                .bigEndian(separator - StoreKeys.PARTITION_KEY_START, Short.BYTES)
                .put(key, StoreKeys.PARTITION_KEY_START, separator)
                .bigEndian(row.keyLength() - separator - 1, Short.BYTES)
                .put(key, separator + 1, row.keyLength())
                .put(row.valueArray(), 0, row.valueLength());
        end();
    }

    void finish() {
        begin(BackupFormat.END);
        end();
        flush();
    }

    private ByteWriter begin(byte kind) {
        if (chunk.length() >= CHUNK_BYTES) {
            flush();
        }
        recordStart = chunk.length();
        return chunk.put(kind).bigEndian(0, Integer.BYTES);
    }

    private void end() {
        int recordBytes = chunk.length() - recordStart;
        ByteBuffer.wrap(chunk.array()).putInt(recordStart + 1, recordBytes - BackupFormat.RECORD_HEAD_BYTES);
        checksum.update(chunk.array(), recordStart, recordBytes);
        chunk.bigEndian(checksum.getValue(), Integer.BYTES);
    }

    private void flush() {
        try {
            out.write(chunk.array(), 0, chunk.length());
            chunk.truncate(0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}

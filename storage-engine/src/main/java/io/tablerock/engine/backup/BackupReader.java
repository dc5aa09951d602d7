package io.tablerock.engine.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.codec.ServicePropertiesRecord;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.table.TableSettings;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.model.ServiceProperties;
import io.tablerock.protocol.model.SortableText;
import io.tablerock.protocol.model.Ticks;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.function.Function;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link BackupFormat backup} in constant memory, trusting none of it. Anything that is not a whole, undamaged
 * backup throws a 400 {@link ServiceException} that says what is wrong and where. Not thread-safe.
 */
public final class BackupReader {
    /** Leaves room for the Timestamps that must come after a restored one. */
    private static final long TIMESTAMP_MAX = Ticks.of(Instant.parse("9000-01-01T00:00:00Z"));

    /** Is shown each part once that part has been checked. The backup is whole only if {@link #read} then returns. */
    public interface Visitor {
        default void settings(ServiceProperties properties) {}

        /** The entities that follow are this table's. Its ids are 0. */
        default void table(TableRecord table) {}

        default void entity(Entity entity) {}
    }

    private final DataInputStream in;
    private final CRC32C checksum = new CRC32C();
    private final ByteWriter record = new ByteWriter(4096);
    private long recordOffset;
    private long nextOffset = BackupFormat.FIRST_LINE.length();
    private @Nullable EntityKey lastKey;

    private BackupReader(InputStream in) {
        this.in = new DataInputStream(new BufferedInputStream(in, 64 << 10));
    }

    /** Reads to the end of {@code in}, and does not close it. */
    public static BackupSize read(InputStream in, Visitor visitor) throws IOException {
        try {
            return new BackupReader(in).readAll(visitor);
        } catch (EOFException cutShort) {
            throw ServiceError.INVALID_INPUT.exception("The backup is incomplete: it ends before its last record.");
        }
    }

    private BackupSize readAll(Visitor visitor) throws IOException {
        readFirstLine();
        require(next() == BackupFormat.SETTINGS);
        visitor.settings(decode(payload -> ServicePropertiesRecord.decode(rest(payload))));
        long tables = 0;
        long entities = 0;
        for (byte kind = next(); kind != BackupFormat.END; kind = next()) {
            if (kind == BackupFormat.TABLE) {
                visitor.table(decode(BackupReader::tableOf));
                lastKey = null;
                tables++;
            } else {
                require(kind == BackupFormat.ENTITY && tables > 0);
                visitor.entity(decode(this::entityOf));
                entities++;
            }
        }
        recordOffset = nextOffset;
        require(in.read() < 0);
        return new BackupSize(tables, entities);
    }

    private void readFirstLine() throws IOException {
        String line = new String(in.readNBytes(BackupFormat.FIRST_LINE.length()), ISO_8859_1);
        if (!BackupFormat.FIRST_LINE.startsWith(line)) {
            throw ServiceError.INVALID_INPUT.exception(
                    line.startsWith(BackupFormat.SIGNATURE)
                            ? "The backup is in a format that this version does not know; a newer Tablerock may have made it."
                            : "This is not a Tablerock backup.");
        }
    }

    /** Reads and checks one record, and returns its kind. */
    private byte next() throws IOException {
        recordOffset = nextOffset;
        append(record.truncate(0), BackupFormat.RECORD_HEAD_BYTES);
        int length = ByteBuffer.wrap(record.array()).getInt(1);
        require(length >= 0 && length <= BackupFormat.PAYLOAD_BYTES_MAX);
        append(record, length + Integer.BYTES);
        nextOffset += record.length();
        int end = record.length() - Integer.BYTES;
        checksum.update(record.array(), 0, end);
        require(ByteBuffer.wrap(record.array()).getInt(end) == (int) checksum.getValue());
        return record.truncate(end).array()[0];
    }

    private void append(ByteWriter target, int count) throws IOException {
        int at = target.reserve(count);
        in.readFully(target.array(), at, count);
    }

    /** A checksum shows that a record is as it was written, not that Tablerock wrote it. */
    private <T> T decode(Function<ByteBuffer, T> decoder) {
        try {
            return decoder.apply(ByteBuffer.wrap(
                    record.array(), BackupFormat.RECORD_HEAD_BYTES, record.length() - BackupFormat.RECORD_HEAD_BYTES));
        } catch (ServiceException
                | IllegalArgumentException
                | IndexOutOfBoundsException
                | BufferUnderflowException malformed) {
            throw damaged();
        }
    }

    private static TableRecord tableOf(ByteBuffer payload) {
        TableRecord table = TableRecord.decode(rest(payload));
        table.indexes().forEach(index -> TableSettings.checkIndexable(index.property()));
        long distinctIndexes =
                table.indexes().stream().map(IndexRecord::property).distinct().count();
        if (table.policies().size() > Limits.ACCESS_POLICIES_MAX
                || table.indexes().size() > Math.min(distinctIndexes, Limits.INDEXES_MAX)
                || table.expiry().timeToLive() < 0) {
            throw new IllegalArgumentException("no table has these settings");
        }
        return table;
    }

    private Entity entityOf(ByteBuffer payload) {
        long timestamp = payload.getLong();
        EntityKey key = EntityKey.checked(text(payload), text(payload));
        require(timestamp > 0 && timestamp < TIMESTAMP_MAX && (lastKey == null || lastKey.compareTo(key) < 0));
        lastKey = key;
        PropertyList properties = PropertyList.checked(rest(payload));
        properties.checkLimits(key);
        return new Entity(key, timestamp, properties);
    }

    private static String text(ByteBuffer payload) {
        byte[] bytes = take(payload, Short.toUnsignedInt(payload.getShort()));
        return SortableText.decode(bytes, 0, bytes.length);
    }

    private static byte[] rest(ByteBuffer payload) {
        return take(payload, payload.remaining());
    }

    private static byte[] take(ByteBuffer payload, int count) {
        byte[] bytes = new byte[count];
        payload.get(bytes);
        return bytes;
    }

    private void require(boolean sound) {
        if (!sound) {
            throw damaged();
        }
    }

    private ServiceException damaged() {
        return ServiceError.INVALID_INPUT.exception(
                "The backup is damaged in the record at byte " + recordOffset + ".");
    }
}

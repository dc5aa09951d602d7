package io.tablerock.engine.rocks;

import io.tablerock.engine.store.StoreException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.zip.CRC32C;

/**
 * How far the log has been synced, kept outside the log. By itself a log that has lost its end looks just like one whose
 * last write was torn by a crash.
 *
 * <pre>
 * mark = groups:int64 versionFloor:int64 sealedAt:int64 crc32c:int32
 * </pre>
 *
 * @param groups at least this many groups of commits are durable
 * @param sealedAt after a failed write, RocksDB's sequence number before it: whatever the log holds past that is void
 */
record SyncMark(long groups, long versionFloor, OptionalLong sealedAt) {
    /** Claims nothing. */
    static final SyncMark NONE = new SyncMark(0, 0);

    private static final int CHECKED_BYTES = 3 * Long.BYTES;
    private static final int BYTES = CHECKED_BYTES + Integer.BYTES;
    private static final long UNSEALED = -1;

    SyncMark(long groups, long versionFloor) {
        this(groups, versionFloor, OptionalLong.empty());
    }

    /** Empty if the file is missing or damaged. */
    static Optional<SyncMark> read(Path file) {
        try {
            if (Files.notExists(file) || Files.size(file) != BYTES) {
                return Optional.empty();
            }
            ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
            long groups = bytes.getLong();
            long versionFloor = bytes.getLong();
            long sealedAt = bytes.getLong();
            return bytes.getInt() == checksum(bytes)
                    ? Optional.of(new SyncMark(
                            groups,
                            versionFloor,
                            sealedAt == UNSEALED ? OptionalLong.empty() : OptionalLong.of(sealedAt)))
                    : Optional.empty();
        } catch (IOException failure) {
            throw new StoreException("cannot read " + file + ": " + failure, failure);
        }
    }

    SyncMark sealed(long sequenceNumber) {
        return new SyncMark(groups, versionFloor, OptionalLong.of(sequenceNumber));
    }

    /** Overwrites one sector in place, which is atomic and needs no free space. It does not sync. */
    void writeTo(FileChannel file) throws IOException {
        ByteBuffer bytes =
                ByteBuffer.allocate(BYTES).putLong(groups).putLong(versionFloor).putLong(sealedAt.orElse(UNSEALED));
        bytes.putInt(checksum(bytes)).flip();
        while (bytes.hasRemaining()) {
            file.write(bytes, bytes.position());
        }
    }

    /** Makes or replaces the file, durably. */
    void create(Path path) throws IOException {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            writeTo(file);
            file.truncate(BYTES).force(true);
        }
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.slice(0, CHECKED_BYTES));
        return (int) crc.getValue();
    }
}

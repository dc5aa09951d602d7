package io.tablerock.engine.rocks;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import org.rocksdb.AbstractWalFilter;
import org.rocksdb.RocksDBException;
import org.rocksdb.WalProcessingOption;
import org.rocksdb.WriteBatch;

/** Stops the replay of the log before a write that failed, which may be there in part, or in the page cache alone. */
final class SealedLog extends AbstractWalFilter {
    private final long lastSequenceNumber;

    SealedLog(long lastSequenceNumber) {
        this.lastSequenceNumber = lastSequenceNumber;
    }

    @Override
    public LogRecordFoundResult logRecordFound(long logNumber, String logName, WriteBatch batch, WriteBatch unused) {
        try {
            // A batch begins with the sequence number of its first key.
            return ByteBuffer.wrap(batch.data()).order(ByteOrder.LITTLE_ENDIAN).getLong() <= lastSequenceNumber
                    ? LogRecordFoundResult.CONTINUE_UNCHANGED
                    : new LogRecordFoundResult(WalProcessingOption.STOP_REPLAY, false);
        } catch (RocksDBException failure) {
            return new LogRecordFoundResult(WalProcessingOption.CORRUPTED_RECORD, false);
        }
    }

    @Override
    public void columnFamilyLogNumberMap(Map<Integer, Long> logNumbers, Map<String, Integer> ids) {
        // There is one column family.
    }

    @Override
    public String name() {
        return "SealedLog";
    }
}

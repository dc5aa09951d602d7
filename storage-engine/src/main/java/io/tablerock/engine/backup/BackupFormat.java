package io.tablerock.engine.backup;

/**
 * The bytes of a backup. Integers are big-endian.
 *
 * <pre>
 * backup  = "tablerock backup 1\n" settings (table entity*)* end
 * record  = kind:byte length:int32 payload checksum:int32
 *
 * settings  'S'  the account's service properties, as a catalogue record
 * table     'T'  the table's catalogue record
 * entity    'E'  timestamp:int64 length:uint16 partitionKey length:uint16 rowKey properties
 * end       'Z'  nothing
 * </pre>
 *
 * A checksum is the CRC-32C of every kind, length and payload up to there, so it also shows a record that is missing or
 * out of place. The entities of a table are in key order.
 */
final class BackupFormat {
    static final String SIGNATURE = "tablerock backup ";
    static final String FIRST_LINE = SIGNATURE + "1\n";

    static final byte SETTINGS = 'S';
    static final byte TABLE = 'T';
    static final byte ENTITY = 'E';
    static final byte END = 'Z';

    static final int RECORD_HEAD_BYTES = 1 + Integer.BYTES;

    /** Above the largest entity, whose text takes up to three bytes for each two that Azure counts. */
    static final int PAYLOAD_BYTES_MAX = 2 << 20;

    private BackupFormat() {}
}

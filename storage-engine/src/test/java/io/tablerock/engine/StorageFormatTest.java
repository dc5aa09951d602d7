package io.tablerock.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.engine.codec.IndexedValue;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pins the bytes of format 1, as {@code docs/storage-format.md} describes them. A failure here is a format change. */
class StorageFormatTest {
    private static final String ID = "808080808080808281";

    @Test
    void keys() {
        assertThat(hex(StoreKeys.serviceProperties("abc"))).isEqualTo("41" + "616263" + "00");
        assertThat(hex(StoreKeys.table("abc", TableName.of("XyZ")))).isEqualTo("43" + "616263" + "00" + "78797a");
        assertThat(hex(StoreKeys.reclaimJob(257))).isEqualTo("4400" + ID);
        assertThat(hex(StoreKeys.entity(257, new EntityKey("\u00e9", "\ud83d\ude00"))))
                .isEqualTo("45" + ID + "c3a9" + "00" + "eda0bdedb880");
        assertThat(hex(StoreKeys.buildProgress(257))).isEqualTo("49" + ID + "00");
        assertThat(hex(StoreKeys.indexEntry(257, new byte[] {7}, StoreKeys.entity(1, new EntityKey("a", "b")))))
                .isEqualTo("49" + ID + "07" + "00" + "61" + "00" + "62");
        assertThat(hex(StoreKeys.expiryTime())).isEqualTo("5400");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            BINARY,  AAEC, 02 0101 0102 02
            BOOLEAN, true, 03 81808080808080808081
            INT32,   -1,   04 80ffffffffffffffffff
            DOUBLE,  2,    06 81c08080808080808080
            DOUBLE,  -2,   06 80bfffffffffffffffff
            """)
    void indexedValues(EdmType type, String text, String bytes) {
        assertThat(hex(IndexedValue.of(Value.parse(type, text)))).isEqualTo(bytes.replace(" ", ""));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            STRING,    hi,                                   01 02 6869
            BINARY,    /w==,                                 02 01 ff
            BOOLEAN,   true,                                 03 01
            INT32,     -2,                                   04 fffffffe
            INT64,     258,                                  05 0000000000000102
            DOUBLE,    1.5,                                  06 3ff8000000000000
            DATE_TIME, 1601-01-01T00:00:01Z,                 07 0000000000989680
            GUID,      00112233-4455-6677-8899-aabbccddeeff, 08 00112233445566778899aabbccddeeff
            """)
    void properties(EdmType type, String text, String tagAndValue) {
        assertThat(hex(new PropertyList.Builder()
                        .add("x", Value.parse(type, text))
                        .build()
                        .bytes()))
                .isEqualTo("0178" + tagAndValue.replace(" ", ""));
    }

    @Test
    void lengthsPast127TakeASecondByte() {
        assertThat(hex(new PropertyList.Builder()
                        .add("x", Value.of(new byte[300]))
                        .build()
                        .bytes()))
                .startsWith("0178" + "02" + "ac02" + "00");
    }

    @Test
    void aTableRecord() {
        TableRecord table =
                new TableRecord(TableName.of("Abc"), 257).withPolicies(List.of(new AccessPolicy("p", null, 1L, "r")));
        String policy = "\2id\1\1p" + "\6expiry\7\0\0\0\0\0\0\0\1" + "\13permissions\1\1r";

        assertThat(new String(table.encode(), ISO_8859_1))
                .isEqualTo(
                        "\4name\1\3Abc" + "\2id\5\0\0\0\0\0\0\1\1" + "\7policy0\2" + (char) policy.length() + policy);
        assertThat(TableRecord.decode(table.encode())).isEqualTo(table);
    }

    private static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }
}

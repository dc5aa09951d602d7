package io.tablerock.interchange.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.protocol.model.Value;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RoundTripTest {
    private static final List<String> PIECES = List.of(
            "",
            " ",
            "'",
            "''",
            "=",
            "+",
            "-",
            "@",
            "\"",
            ",",
            ";",
            "|",
            "007",
            "1.0",
            "true",
            "é",
            "😀",
            "＝",
            "PartitionKey",
            "\t",
            "\n",
            "\r",
            "\r\n",
            "\0",
            "\\",
            "#",
            "\ud800",
            "\udc00",
            "\ufeff",
            "\u2028",
            "\ufffe",
            "\uffff");
    private static final List<String> NAMES =
            List.of("a", "A", "partitionkey", "timestamp", "value", "Größe", "_", "Row_Key");
    private static final double[] DOUBLES = {
        1.0,
        -1.5,
        0.1,
        1e21,
        -1e-300,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY
    };

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"JSONL,false,false", "JSON,true,false", "CSV,false,false", "CSV,true,true", "TSV,false,false"})
    void exportThenImportLosesNothing(Format format, boolean gzip, boolean raw) throws IOException {
        Random random = new Random(1);
        // Enough that the CSV outgrows its spool's buffer.
        List<Entity> entities =
                Stream.generate(() -> entity(random)).limit(8_000).toList();

        byte[] file = Rows.export(format, entities, new WriteOptions(gzip, raw, null, folder));

        List<Row> rows =
                Rows.read(format, file, new ReadOptions(Mapping.DEFAULT, UTF_8, null, raw, false, Notation.UNSTATED));
        assertThat(rows).hasSameSizeAs(entities);
        for (int i = 0; i < rows.size(); i++) {
            assertThat(named(rows.get(i).key(), rows.get(i).properties()))
                    .isEqualTo(named(entities.get(i).key(), entities.get(i).properties()));
        }
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @EnumSource
    void anEmptyTableGivesAFileOfNoRows(Format format) throws IOException {
        assertThat(Rows.read(
                        format,
                        Rows.export(format, List.of(), new WriteOptions(false, false, null, folder)),
                        ReadOptions.DEFAULT))
                .isEmpty();
    }

    @Test
    void csvIsStorageExplorersWithFormulasGuarded() throws IOException {
        long timestamp = Ticks.parse("2024-05-01T10:00:00.1234567Z");
        List<Entity> entities = List.of(
                new Entity(
                        new EntityKey("=eu", "007"),
                        timestamp,
                        new PropertyList.Builder().add("Age", Value.of(-41)).build()),
                new Entity(
                        new EntityKey("eu", "'tis"),
                        timestamp,
                        new PropertyList.Builder()
                                .add("Note", Value.of("@a, \"b\""))
                                .add("Empty", Value.of(""))
                                .build()));

        assertThat(new String(Rows.export(Format.CSV, entities, new WriteOptions(false, false, null, folder)), UTF_8))
                .isEqualTo("""
                PartitionKey,RowKey,Timestamp,Age,Age@type,Note,Note@type,Empty,Empty@type
                '=eu,007,2024-05-01T10:00:00.1234567Z,-41,Int32,,,,
                eu,'tis,2024-05-01T10:00:00.1234567Z,,,"'@a, ""b""\",String,,String
                """);
        assertThat(new String(Rows.export(Format.CSV, entities, new WriteOptions(false, true, null, folder)), UTF_8))
                .contains("\n=eu,", ",\"@a");
    }

    @Test
    void csvColumnsFollowTheOrderOfThePagesAndNotOfTheirPreparation() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (RowWriter writer = Format.CSV.write(file, new WriteOptions(false, false, null, folder))) {
            Body second = writer.prepare(line("'RowKey':'2','b':'5','b@odata.type':'Edm.Int64','a':true,'c':null"));
            writer.append(writer.prepare(line("'RowKey':'1','a':1.5")));
            writer.append(second);
            writer.finish();
        }

        assertThat(file.toString(UTF_8)).isEqualTo("""
                PartitionKey,RowKey,Timestamp,a,a@type,b,b@type
                p,1,,1.5,Double,,
                p,2,,true,Boolean,5,Int64
                """);
    }

    @Test
    void csvTakesNoMoreColumnsThanASpreadsheet() throws IOException {
        try (RowWriter writer =
                Format.CSV.write(new ByteArrayOutputStream(), new WriteOptions(false, false, null, folder))) {
            for (int n = 0; n < 8190; n++) {
                writer.write(line("'a" + n + "':1"));
            }

            assertThatThrownBy(() -> writer.write(line("'last':1"))).hasMessageContaining("16384 columns");
        }
    }

    @Test
    void joinedGzipFilesAreReadWholeAndACutOneIsRefused() throws IOException {
        byte[] one =
                Rows.export(Format.JSONL, List.of(entity(new Random(2))), new WriteOptions(true, false, null, folder));

        assertThat(Rows.read(Format.JSONL, new ByteWriter(0).put(one).put(one).toArray(), ReadOptions.DEFAULT))
                .hasSize(2);
        assertThatThrownBy(() -> Rows.read(Format.JSONL, Arrays.copyOf(one, one.length - 3), ReadOptions.DEFAULT))
                .hasCauseInstanceOf(EOFException.class);
    }

    @ParameterizedTest
    @CsvSource({"a.jsonl,JSONL", "a.NDJSON.GZ,JSONL", "a.json,JSON", "a.typed.csv,CSV", "a.csv.gz,CSV", "a.tsv,TSV"})
    void aNameImpliesAFormatAndAStem(String name, Format format) {
        assertThat(Format.ofFile(name)).isEqualTo(format);
        assertThat(format.stemOf(name)).isEqualTo("a");
    }

    private static Body line(String members) {
        return Body.of(
                ("{'PartitionKey':'p'," + members + "}\n").replace('\'', '"').getBytes(UTF_8));
    }

    /** CSV has one order of columns for all rows. */
    private static String named(EntityKey key, PropertyList properties) {
        return Rows.describe(key, properties.mergedOver(PropertyList.EMPTY));
    }

    private static Entity entity(Random random) {
        PropertyList.Builder properties = new PropertyList.Builder();
        NAMES.stream().filter(name -> random.nextBoolean()).forEach(name -> properties.add(name, value(random)));
        return new Entity(new EntityKey(key(random), key(random)), 1, properties.build());
    }

    private static String key(Random random) {
        return Stream.generate(() -> text(random))
                .filter(EntityKey::isLegal)
                .findFirst()
                .orElseThrow();
    }

    private static String text(Random random) {
        return random.ints(random.nextInt(4), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    private static Value value(Random random) {
        byte[] bytes = new byte[random.nextInt(4)];
        random.nextBytes(bytes);
        return switch (random.nextInt(12)) {
            case 0 -> Value.of(bytes);
            case 1 -> Value.of(random.nextBoolean());
            case 2 -> Value.of(random.nextInt());
            case 3 -> Value.of(random.nextLong() >> random.nextInt(64));
            case 4 -> Value.of(DOUBLES[random.nextInt(DOUBLES.length)]);
            case 5 -> Value.of(Double.longBitsToDouble(random.nextLong()));
            case 6 -> Value.ofTicks(random.nextLong(Ticks.parse("9999-12-31")));
            case 7 -> Value.parse(EdmType.GUID, new UUID(random.nextLong(), random.nextLong()).toString());
            default -> Value.of(text(random));
        };
    }
}

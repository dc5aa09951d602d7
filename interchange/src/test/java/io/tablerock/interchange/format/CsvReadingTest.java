package io.tablerock.interchange.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.protocol.model.EdmType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "PartitionKey,RowKey,Age,Age@type\neu,007,41,Int32\n",
                "\ufeffPartitionKey,RowKey,Timestamp,Age,Age@type\r\neu,007,2024-05-01T10:00:00Z,41,Edm.Int32",
                "PartitionKey,RowKey,Age,Age@type,Note,Note@type\neu,007,41,\n",
                "PartitionKey,PartitionKey@type,RowKey,RowKey@type,Age\neu,String,007,String,41\n",
                "sep=;\nPeople of \"note\n\nPartitionKey;RowKey;Age;;\n;;;;\neu;007;41;;\n\n",
                "\"partition key\"\t\"ROW_KEY\"\t\"Age\"\r\"eu\"\t\"007\"\t\" 41 \"\r",
                "PartitionKey, RowKey, Age\neu, \"007\", 41\nPartitionKey, RowKey, Age\n",
                "Age|RowKey|PartitionKey\n41|007|eu\n"
            })
    void oneRowHoweverItWasSaved(String file) {
        assertThat(Rows.read(Format.CSV, file)).containsExactly("eu/007 Age:Int32=41");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 ~ -2                        | Int32=1
            1 ~ 3000000000                | Int64=1
            10 ~ 10.5                     | Double=10.0
            1.234 ~ 2.345                 | Double=1.234
            1,5 ~ 1.234,5                 | Double=1.5
            1,234 ~ 1,234,567             | Int32=1234
            1.5E+3 ~ 1e-05                | Double=1500.0
            (3.25) ~ 1.5-                 | Double=-3.25
            (555) ~ 1                     | String=(555)
            NaN ~ 1                       | Double=NaN
            12345 ~ 01234                 | String=12345
            +4420 ~ 1                     | String=+4420
            12E3 ~ 1                      | String=12E3
            9007199254740993 ~ 0.5        | String=9007199254740993
            99999999999999999999 ~ 1      | String=99999999999999999999
            0.12345678901234567891 ~ 1    | String=0.12345678901234567891
            192.168.100.200 ~ 10.100.100.100 | String=192.168.100.200
            TRUE ~ false                  | Boolean=true
            no ~ yes                      | String=no
            1 ~ n/a                       | String=1
            2024-05-01 ~ 2024/5/2 9:30    | DateTime=2024-05-01T00:00:00Z
            01/02/2024 ~ 13/02/2024       | DateTime=2024-02-01T00:00:00Z
            1/2/2024 12:05 AM ~ 2/13/2024 | DateTime=2024-01-02T00:05:00Z
            01.02.2024 ~ 1-Mar-2024       | DateTime=2024-02-01T00:00:00Z
            01.02.2024 ~ 02.13.2024       | DateTime=2024-01-02T00:00:00Z
            May 1, 2024 ~ 1 May 2024      | DateTime=2024-05-01T00:00:00Z
            2024-05-01 10:00:00.5+0200 ~  | DateTime=2024-05-01T08:00:00.5Z
            1/2/24 ~                      | String=1/2/24
            0001-01-01 ~                  | String=0001-01-01
            00000000-0000-0000-0000-00000000000a ~ | Guid=00000000-0000-0000-0000-00000000000a
            """)
    void aPlainColumnGetsTheOneTypeThatSuitsAllItsCells(String cells, String first) {
        String[] two = cells.split("~", -1);
        String file = "PartitionKey,RowKey,V\np,1,\"" + two[0].strip() + "\"\np,2,\"" + two[1].strip() + "\"\n";

        assertThat(Rows.read(Format.CSV, file).get(0)).isEqualTo("p/1 V:" + first);
    }

    @Test
    void theCellThatMadeAColumnOfNumbersTextIsPointedOut() throws IOException {
        byte[] file = "PartitionKey,RowKey,Name,Sum\np,1,Ada,n/a\np,2,Bo,5\n".getBytes(UTF_8);
        try (RowReader reader = Format.CSV.read(new ByteArrayInputStream(file), ReadOptions.DEFAULT)) {
            reader.next();

            assertThat(reader.notes())
                    .singleElement()
                    .asString()
                    .endsWith("Name=String, Sum=String (line 2 has 'n/a').");
        }
    }

    @Test
    void typesInTheFirstRowServeTheRest() {
        assertThat(Rows.read(
                        Format.CSV,
                        "PartitionKey,RowKey,N,N@type,S,S@type\np,1,1,Int64,2,String\np,2,3,,4,\np,3,,,,\n"))
                .containsExactly("p/1 N:Int64=1 S:String=2", "p/2 N:Int64=3 S:String=4", "p/3");
    }

    @Test
    void optionsChooseKeysNamesTypesAndNotation() {
        Mapping mapping =
                new Mapping("Shop", "id", null, Map.of("Sold on", "Sold", "Junk", ""), Map.of("Zip", EdmType.STRING));
        ReadOptions options = new ReadOptions(
                mapping, ISO_8859_1, null, false, false, new Notation(DecimalMark.COMMA, DateOrder.MDY));
        byte[] file = "shop;id;Sold on;Junk;Zip;Sum\nKöln;1;01/02/2024;1,234;50667;1.234\n".getBytes(ISO_8859_1);

        Row row = Rows.read(Format.CSV, file, options).get(0);

        assertThat(Rows.describe(row.key(), row.properties()))
                .isEqualTo(
                        "Köln/1 shop:String=Köln id:String=1 Sold:DateTime=2024-01-02T00:00:00Z Zip:String=50667 Sum:Int32=1234");
        assertThatThrownBy(() -> Rows.read(Format.CSV, file, ReadOptions.DEFAULT))
                .hasMessageContainingAll("not UTF-8", "--encoding");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,b~1,2                                         | no header line names PartitionKey and RowKey
            PartitionKey,RowKey,a,a~                        | line 1: two columns are called 'a'
            PartitionKey,RowKey,a@type~                     | line 1: a type or a new name is given for 'a', but
            T~~PartitionKey,RowKey,a~p,1,"x~y"~p,a/b,       | line 6: the RowKey 'a/b' has a character
            PartitionKey,RowKey~p,1~Total                   | line 3: there is no RowKey
            PartitionKey,RowKey,a~p,1,5~Total,,5            | line 3: a key is empty
            PartitionKey,RowKey~p,1,x                        | line 2: cell 3, 'x', is in a column
            PartitionKey,RowKey,a~p,1,x~p,2,"open~p,3,x     | line 3: a quoted cell must end
            PartitionKey,RowKey,a b~p,1,x                   | line 2: 'a b' cannot name a property
            PartitionKey,RowKey,a,a@type~p,1,1.5,Int32      | line 2: a: '1.5' is not a valid Int32
            PartitionKey,RowKey,a,a@type~p,1,1.234,Int32    | line 2: a: '1.234' may have a decimal mark or
            PartitionKey,RowKey,a,a@type~p,1,1,Long         | line 2: 'Long' is not a type
            PartitionKey,RowKey,a,a@type~p,1,"1,234",Double | line 2: a: '1,234' may have a decimal mark or
            PartitionKey;RowKey;a~p;1;7~p;2;1.234           | line 3: a: '1.234' may have a decimal mark or
            PartitionKey,RowKey,a~p,1,01/02/2024            | line 2: a: '01/02/2024' may have the day or the month first
            """)
    void aFaultIsNamedByLineAndCause(String file, String message) {
        assertThatThrownBy(() -> Rows.read(Format.CSV, file.replace('~', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void aDateWithDotsHasItsDayFirstUnlessTheUserSaysOtherwise() {
        String file = "PartitionKey,RowKey,Plain,Typed,Typed@type\np,r,01.02.2024,01.02.2024,DateTime";
        ReadOptions monthFirst =
                new ReadOptions(Mapping.DEFAULT, UTF_8, null, false, false, new Notation(null, DateOrder.MDY));

        assertThat(Rows.read(Format.CSV, file))
                .containsExactly("p/r Plain:DateTime=2024-02-01T00:00:00Z Typed:DateTime=2024-02-01T00:00:00Z");
        assertThat(Rows.read(Format.CSV, file, monthFirst))
                .containsExactly("p/r Plain:DateTime=2024-01-02T00:00:00Z Typed:DateTime=2024-01-02T00:00:00Z");
    }

    @Test
    void aColumnIsNotLostToANameThatTheServiceKeeps() {
        Mapping mapping = new Mapping("PartitionKey", "RowKey", null, Map.of("At", "Timestamp"), Map.of());
        ReadOptions options = new ReadOptions(mapping, UTF_8, null, false, false, Notation.UNSTATED);

        assertThatThrownBy(() -> Rows.read(Format.CSV, "PartitionKey,RowKey,At\np,r,2024-05-01", options))
                .hasMessageStartingWith("line 2: --rename cannot call a column Timestamp");
    }

    @Test
    void aFileMayBeAsWideAsASpreadsheet() {
        String header = "PartitionKey,RowKey" + ",".repeat(CsvColumn.COUNT_MAX - 2);

        assertThat(Rows.read(Format.CSV, header + "\np,r")).containsExactly("p/r");
        assertThatThrownBy(() -> Rows.read(Format.CSV, header + ",\np,r"))
                .hasMessage("line 1: there are more than 16384 columns");
    }

    @Test
    void anOpenQuoteDoesNotSwallowAHugeFile() {
        assertThatThrownBy(() -> Rows.read(Format.CSV, "PartitionKey,RowKey\np,\"1\n" + "p,2\n".repeat(2_000_000)))
                .hasMessageStartingWith("line 2: the row is larger than an entity can be");
    }
}

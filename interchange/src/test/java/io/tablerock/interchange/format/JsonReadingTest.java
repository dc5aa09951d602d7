package io.tablerock.interchange.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReadingTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s\n%s\n",
                "\ufeff%s\r\n\r\n%s",
                "[\n%s,\n%s,\n]",
                "[%s][%s]",
                "{'odata.metadata':'m','value':[%s,%s],'next':{'a':1}}"
            })
    void rowsMayBeLinesAnArrayOrASavedResponse(String layout) {
        String first = "{'PartitionKey':'p','RowKey':'1','Timestamp':'x','odata.etag':'e','n':null,'value':3000000000}";
        String second = "{'a':'5','a@odata.type':'Edm.Int64','rowKey':2,'partitionKey':'p','d':-0.0,'e':NaN}";

        assertThat(Rows.read(Format.JSONL, layout.formatted(first, second).replace('\'', '"')))
                .containsExactly("p/1 value:Int64=3000000000", "p/2 a:Int64=5 d:Double=0.0 e:Double=NaN");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'PartitionKey':'p'}                         | line 2: there is no RowKey
            {KEYS,'a':{'b':1}}                           | line 2: a: a property cannot hold an object
            {KEYS,'a':1,'a':2}                           | line 2: 'a' is given twice
            {KEYS,'a':99999999999999999999}              | line 2: a: '99999999999999999999' is not a valid Int64
            {KEYS,'a':'1600-01-01','a@odata.type':'Edm.DateTime'} | line 2: a: '1600-01-01' is not in the years
            {KEYS,'a':1.234,'a@odata.type':'Edm.Int32'}  | line 2: a: '1.234' is not a valid Int32
            {KEYS,'a':oops}                              | line 2: not valid JSON: Unrecognized token 'oops'
            {KEYS~{KEYS}                                 | lines 2 to 3: not valid JSON
            [{KEYS}                                      | line 2: the JSON ends too early
            [[{KEYS}]]                                   | line 2: a row must be a JSON object
            7                                            | line 2: a row must be a JSON object
            """)
    void aFaultIsNamedByLineAndCause(String secondLine, String message) {
        String file = ("{KEYS}~" + secondLine)
                .replace("KEYS", "'PartitionKey':'p','RowKey':'r'")
                .replace('\'', '"')
                .replace('~', '\n');

        assertThatThrownBy(() -> Rows.read(Format.JSONL, file))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(message);
    }
}

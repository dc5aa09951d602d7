package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AtomTest extends ServerTestBase {
    private static final String PROPERTIES =
            "<d:text xml:space=\"preserve\"> a&lt;&amp;&#xd;&#xe9;&#x1f600;</d:text><d:n m:type=\"Edm.Int32\">-3</d:n><d:d m:type=\"Edm.Double\">-INF</d:d><d:when m:type=\"Edm.DateTime\">2020-01-01T00:00:00.5Z</d:when><d:blob m:type=\"Edm.Binary\">AP8=</d:blob>";

    @Test
    void anEntityWrittenInAtomReadsTheSameInBothFormats() {
        Reply inserted = atom("POST", "/things")
                .body(entry("<d:PartitionKey>p</d:PartitionKey><d:RowKey>r</d:RowKey><d:none m:null=\"true\"/>"
                        + PROPERTIES))
                .send()
                .expect(201);

        assertThat(inserted.header("Content-Type")).isEqualTo("application/atom+xml;charset=utf-8");
        assertThat(inserted.body())
                .contains(
                        "m:etag=\"" + inserted.header("ETag").replace("\"", "&quot;"),
                        "</d:Timestamp>" + PROPERTIES + "</m:properties>");
        assertThat(atom("GET", "/things()?$select=n,gap").send().body())
                .contains(
                        "<feed ",
                        "<m:properties><d:n m:type=\"Edm.Int32\">-3</d:n><d:gap m:null=\"true\" /></m:properties>");
        assertThat(server.get(TestServer.at("p", "r") + "?$format=application/json;odata=nometadata")
                        .body())
                .endsWith(
                        "\"text\":\" a<&\\r\\u00e9\\ud83d\\ude00\",\"n\":-3,\"d\":\"-Infinity\",\"when\":\"2020-01-01T00:00:00.5Z\",\"blob\":\"AP8=\"}");
    }

    @Test
    void theOtherSpellingsOfXmlSchema() {
        atom("POST", "/things")
                .body(
                        entry(
                                "<d:PartitionKey>p</d:PartitionKey><d:RowKey>r</d:RowKey><d:none m:null='1'/><d:yes m:type='Edm.Boolean'> 1 </d:yes><d:blob m:type='Edm.Binary'>AP\n8=</d:blob><d:raw><![CDATA[<!DOCTYPE html>]]></d:raw>"))
                .send()
                .expect(201);

        assertThat(server.get(TestServer.at("p", "r") + "?$format=application/json;odata=nometadata")
                        .body())
                .endsWith("Z\",\"yes\":true,\"blob\":\"AP8=\",\"raw\":\"<!DOCTYPE html>\"}");
    }

    @Test
    void tablesAndErrors() {
        atom("POST", "/Tables")
                .body(entry("<d:TableName>others</d:TableName>"))
                .send()
                .expect(201);

        assertThat(atom("GET", "/Tables").header("Accept", null).send().body())
                .containsSubsequence("<d:TableName>others<", "<d:TableName>things<");
        assertThat(atom("GET", "/Tables('none')").send().body())
                .contains(
                        "<code>ResourceNotFound</code><message xml:lang=\"en-US\">The specified resource does not exist.\nRequestId:");
        assertThat(atom("POST", "/things").body("<entry>").send().verdict()).isEqualTo("400 InvalidInput");
        assertThat(atom("POST", "/Tables")
                        .header("x-ms-version", "2015-12-11")
                        .body(entry("<d:TableName>late</d:TableName>"))
                        .send()
                        .verdict())
                .isEqualTo("415 AtomFormatNotSupported");
    }

    private TestRequest atom(String method, String resource) {
        return server.request(method, resource)
                .header("x-ms-version", "2015-07-08")
                .header("Accept", "application/atom+xml,application/xml")
                .header("Content-Type", "application/atom+xml");
    }

    private static String entry(String properties) {
        return "<entry xmlns='http://www.w3.org/2005/Atom' xmlns:d='http://schemas.microsoft.com/ado/2007/08/dataservices' xmlns:m='http://schemas.microsoft.com/ado/2007/08/dataservices/metadata'><title/><content type='application/xml'><m:properties>"
                + properties + "</m:properties></content></entry>";
    }
}

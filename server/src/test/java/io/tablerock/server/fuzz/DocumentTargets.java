package io.tablerock.server.fuzz;

import static io.tablerock.server.fuzz.Fuzzer.verifyReadsBack;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.ServiceProperties;
import io.tablerock.protocol.payload.AccessPoliciesXml;
import io.tablerock.protocol.payload.AtomFormat;
import io.tablerock.protocol.payload.EntityDraft;
import io.tablerock.protocol.payload.EntitySet;
import io.tablerock.protocol.payload.JsonFormat;
import io.tablerock.protocol.payload.PayloadFormat;
import io.tablerock.protocol.payload.Selection;
import io.tablerock.protocol.payload.ServicePropertiesXml;
import java.util.List;

/** The parsers of JSON, Atom and XML bodies. */
final class DocumentTargets {
    private static final EntitySet THINGS = new EntitySet("http://host/account", "account", "things", 0);
    private static final String RETENTION = "<RetentionPolicy><Enabled>true</Enabled><Days>7</Days></RetentionPolicy>";

    static final List<Target> ALL = List.of(
            Target.ofBytes("JSON", input -> entity(JsonFormat.FULL_METADATA, input), """
                    {"PartitionKey":"p","RowKey":"\u20ac","s":"\\ud83d\\n","i":1,"d":-1.5e3,"t":true,"n":null,"odata.etag":"x"}""", """
                    {"PartitionKey":"","RowKey":"","l@odata.type":"Edm.Int64","l":"5","b":"AP8=","b@odata.type":"Edm.Binary",
                    "t@odata.type":"Edm.DateTime","t":"2020-01-01T00:00:00.5+01:00","d@odata.type":"Edm.Double","d":"NaN",
                    "g@odata.type":"Edm.Guid","g":"01234567-89ab-cdef-0123-456789abcdef"}"""),
            Target.ofBytes("Atom", input -> entity(AtomFormat.INSTANCE, input), """
                    <?xml version="1.0" encoding="utf-8"?><entry xmlns:d="d" xmlns:m="m"><!-- a --><content><m:properties>
                    <d:PartitionKey>p&amp;&#x20ac;</d:PartitionKey><d:RowKey><![CDATA[<]]></d:RowKey><d:n m:null="true"/>
                    <d:b m:type="Edm.Boolean">1</d:b><d:d m:type="Edm.Double"> -INF </d:d><d:x m:type="Edm.Binary">AP 8=</d:x>
                    </m:properties></content></entry>"""),
            Target.ofBytes("access policies", DocumentTargets::policies, """
                    <SignedIdentifiers><SignedIdentifier><Id>a&lt;</Id><AccessPolicy><Start>2020-01-01</Start>
                    <Expiry>2030-01-01T00:00Z</Expiry><Permission>raud</Permission></AccessPolicy></SignedIdentifier>
                    </SignedIdentifiers>"""),
            Target.ofBytes(
                    "service properties",
                    DocumentTargets::properties,
                    "<StorageServiceProperties><Logging><Version>1.0</Version><Read>true</Read><Write>false</Write><Delete>true</Delete>"
                            + RETENTION
                            + "</Logging><HourMetrics><Enabled>true</Enabled><IncludeAPIs>true</IncludeAPIs>"
                            + RETENTION + "</HourMetrics></StorageServiceProperties>",
                    """
                    <StorageServiceProperties><Cors><CorsRule><AllowedMethods>GET,PUT</AllowedMethods>
                    <AllowedOrigins>*</AllowedOrigins><AllowedHeaders>x-*,a</AllowedHeaders><ExposedHeaders>b</ExposedHeaders>
                    <MaxAgeInSeconds>5</MaxAgeInSeconds></CorsRule></Cors></StorageServiceProperties>"""));

    private DocumentTargets() {}

    private static void entity(PayloadFormat format, byte[] input) {
        Entity entity = entityOf(format.read(Body.of(input)));
        for (PayloadFormat writer : List.of(format, JsonFormat.MINIMAL_METADATA)) {
            verifyReadsBack(entity, () -> entityOf(writer.read(Body.of(writer.entity(entity, THINGS, Selection.ALL)))));
        }
    }

    private static Entity entityOf(EntityDraft draft) {
        return new Entity(draft.key(), 1, draft.properties());
    }

    private static void policies(byte[] input) {
        List<AccessPolicy> policies = AccessPoliciesXml.read(Body.of(input));
        verifyReadsBack(policies, () -> AccessPoliciesXml.read(Body.of(AccessPoliciesXml.write(policies))));
    }

    private static void properties(byte[] input) {
        ServiceProperties properties = propertiesOf(Body.of(input));
        verifyReadsBack(
                properties,
                () -> propertiesOf(Body.of(ServicePropertiesXml.write(properties, ServiceVersion.UNSPECIFIED))));
    }

    private static ServiceProperties propertiesOf(Body body) {
        return ServicePropertiesXml.read(body).applyTo(ServiceProperties.DEFAULT);
    }
}

package io.tablerock.protocol.payload;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceProperties;
import io.tablerock.protocol.model.ServiceProperties.Logging;
import io.tablerock.protocol.model.ServiceProperties.Metrics;

/** The {@code StorageServiceProperties} document. */
public final class ServicePropertiesXml {
    private static final String ROOT = "StorageServiceProperties";
    private static final int RETENTION_DAYS_MAX = 365;

    private ServicePropertiesXml() {}

    public static ServiceProperties.Update read(Body body) {
        XmlElement root = XmlElement.parse(body, ROOT, ServiceError.INVALID_XML_DOCUMENT)
                .allowing("Logging", "Metrics", "HourMetrics", "MinuteMetrics", "Cors");
        if (root.children().isEmpty()) {
            throw ServiceError.INVALID_XML_DOCUMENT.exception();
        }
        XmlElement logging = root.child("Logging");
        XmlElement hourMetrics = root.child(root.child("Metrics") == null ? "HourMetrics" : "Metrics");
        XmlElement minuteMetrics = root.child("MinuteMetrics");
        XmlElement cors = root.child("Cors");
        return new ServiceProperties.Update(
                logging == null ? null : readLogging(logging),
                hourMetrics == null ? null : readMetrics(hourMetrics),
                minuteMetrics == null ? null : readMetrics(minuteMetrics),
                cors == null ? null : CorsRulesXml.read(cors));
    }

    public static ByteWriter write(ServiceProperties properties, ServiceVersion version) {
        XmlWriter xml = XmlWriter.documentWithByteOrderMark().start(ROOT);
        Logging logging = properties.logging();
        xml.start("Logging")
                .element("Version", logging.version())
                .element("Read", logging.read())
                .element("Write", logging.write())
                .element("Delete", logging.delete());
        writeRetention(xml, logging.retentionDays()).end();
        if (version.isBefore(ServiceVersion.Change.JSON_AND_CORS)) {
            writeMetrics(xml.start("Metrics"), properties.hourMetrics());
        } else {
            writeMetrics(xml.start("HourMetrics"), properties.hourMetrics());
            writeMetrics(xml.start("MinuteMetrics"), properties.minuteMetrics());
            CorsRulesXml.write(xml.start("Cors"), properties.cors());
        }
        return xml.finish();
    }

    private static Logging readLogging(XmlElement logging) {
        logging.allowing("Version", "Read", "Write", "Delete", "RetentionPolicy");
        return new Logging(
                version(logging),
                flag(logging, "Read"),
                flag(logging, "Write"),
                flag(logging, "Delete"),
                retentionDays(logging));
    }

    private static Metrics readMetrics(XmlElement metrics) {
        boolean enabled = flag(metrics.allowing("Version", "Enabled", "IncludeAPIs", "RetentionPolicy"), "Enabled");
        return new Metrics(version(metrics), enabled, enabled && flag(metrics, "IncludeAPIs"), retentionDays(metrics));
    }

    private static String version(XmlElement section) {
        String version = requireNonNullElse(section.childText("Version"), "1.0");
        if (!version.matches("\\d\\.\\d")) {
            throw ServiceError.INVALID_XML_NODE_VALUE.exception();
        }
        return version;
    }

    private static int retentionDays(XmlElement section) {
        XmlElement policy = section.child("RetentionPolicy");
        if (policy == null || !flag(policy.allowing("Enabled", "Days"), "Enabled")) {
            return 0;
        }
        long days = policy.childValue("Days", EdmType.INT32).number();
        if (days < 1 || days > RETENTION_DAYS_MAX) {
            throw ServiceError.INVALID_XML_DOCUMENT.exception();
        }
        return (int) days;
    }

    private static boolean flag(XmlElement parent, String name) {
        return parent.childValue(name, EdmType.BOOLEAN).number() != 0;
    }

    private static void writeMetrics(XmlWriter xml, Metrics metrics) {
        xml.element("Version", metrics.version())
                .element("Enabled", metrics.enabled())
                .element("IncludeAPIs", metrics.enabled() ? metrics.includeApis() : null);
        writeRetention(xml, metrics.retentionDays()).end();
    }

    private static XmlWriter writeRetention(XmlWriter xml, int days) {
        return xml.start("RetentionPolicy")
                .element("Enabled", days > 0)
                .element("Days", days > 0 ? days : null)
                .end();
    }
}

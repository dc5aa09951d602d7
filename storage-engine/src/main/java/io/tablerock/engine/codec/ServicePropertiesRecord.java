package io.tablerock.engine.codec;

import io.tablerock.protocol.model.CorsRule;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceProperties;
import io.tablerock.protocol.model.ServiceProperties.Logging;
import io.tablerock.protocol.model.ServiceProperties.Metrics;
import io.tablerock.protocol.model.Value;
import java.util.List;

/** An account's service properties as they are stored. */
public final class ServicePropertiesRecord {
    private ServicePropertiesRecord() {}

    public static ServiceProperties decode(byte[] bytes) {
        RecordFields fields = new RecordFields(bytes);
        return new ServiceProperties(
                decodeLogging(fields.record("logging")),
                decodeMetrics(fields.record("hourMetrics")),
                decodeMetrics(fields.record("minuteMetrics")),
                fields.list("cors", item -> decodeRule(fields.record(item))));
    }

    public static byte[] encode(ServiceProperties properties) {
        PropertyList.Builder fields = new PropertyList.Builder()
                .add("logging", encodeLogging(properties.logging()))
                .add("hourMetrics", encodeMetrics(properties.hourMetrics()))
                .add("minuteMetrics", encodeMetrics(properties.minuteMetrics()));
        RecordFields.addList(
                fields,
                "cors",
                properties.cors().stream()
                        .map(ServicePropertiesRecord::encodeRule)
                        .toList());
        return fields.build().bytes();
    }

    private static Logging decodeLogging(RecordFields fields) {
        return new Logging(
                fields.text("version"), fields.flag("read"), fields.flag("write"), fields.flag("delete"), (int)
                        fields.number("retentionDays"));
    }

    private static Value encodeLogging(Logging logging) {
        return RecordFields.nested(new PropertyList.Builder()
                .add("version", Value.of(logging.version()))
                .add("read", Value.of(logging.read()))
                .add("write", Value.of(logging.write()))
                .add("delete", Value.of(logging.delete()))
                .add("retentionDays", Value.of(logging.retentionDays())));
    }

    private static Metrics decodeMetrics(RecordFields fields) {
        return new Metrics(fields.text("version"), fields.flag("enabled"), fields.flag("includeApis"), (int)
                fields.number("retentionDays"));
    }

    private static Value encodeMetrics(Metrics metrics) {
        return RecordFields.nested(new PropertyList.Builder()
                .add("version", Value.of(metrics.version()))
                .add("enabled", Value.of(metrics.enabled()))
                .add("includeApis", Value.of(metrics.includeApis()))
                .add("retentionDays", Value.of(metrics.retentionDays())));
    }

    private static CorsRule decodeRule(RecordFields fields) {
        return new CorsRule(
                fields.list("origin", fields::text),
                fields.list("method", fields::text),
                fields.list("allowedHeader", fields::text),
                fields.list("exposedHeader", fields::text),
                (int) fields.number("maxAgeSeconds"));
    }

    private static Value encodeRule(CorsRule rule) {
        PropertyList.Builder fields = new PropertyList.Builder().add("maxAgeSeconds", Value.of(rule.maxAgeSeconds()));
        addTexts(fields, "origin", rule.origins());
        addTexts(fields, "method", rule.methods());
        addTexts(fields, "allowedHeader", rule.allowedHeaders());
        addTexts(fields, "exposedHeader", rule.exposedHeaders());
        return RecordFields.nested(fields);
    }

    private static void addTexts(PropertyList.Builder fields, String name, List<String> texts) {
        RecordFields.addList(fields, name, texts.stream().map(Value::of).toList());
    }
}

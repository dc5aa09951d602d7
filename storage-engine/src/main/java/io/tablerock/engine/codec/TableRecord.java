package io.tablerock.engine.codec;

import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.util.List;
import java.util.Optional;

/**
 * What the catalogue knows of a table.
 *
 * @param name in the case that it was created with
 * @param id prefixes the keys of its rows, and is never used for another table
 */
public record TableRecord(TableName name, long id, List<AccessPolicy> policies) {
    public static TableRecord decode(byte[] bytes) {
        RecordFields fields = new RecordFields(bytes);
        return new TableRecord(
                TableName.of(fields.text("name")),
                fields.number("id"),
                fields.list("policy", item -> decodePolicy(fields.record(item))));
    }

    public byte[] encode() {
        PropertyList.Builder fields = new PropertyList.Builder()
                .add("name", Value.of(name.toString()))
                .add("id", Value.of(id));
        RecordFields.addList(
                fields,
                "policy",
                policies.stream().map(TableRecord::encodePolicy).toList());
        return fields.build().bytes();
    }

    private static AccessPolicy decodePolicy(RecordFields fields) {
        return new AccessPolicy(
                fields.text("id"),
                fields.has("start") ? fields.number("start") : null,
                fields.has("expiry") ? fields.number("expiry") : null,
                fields.has("permissions") ? fields.text("permissions") : null);
    }

    private static Value encodePolicy(AccessPolicy policy) {
        PropertyList.Builder fields = new PropertyList.Builder().add("id", Value.of(policy.id()));
        Optional.ofNullable(policy.start()).ifPresent(ticks -> fields.add("start", Value.ofTicks(ticks)));
        Optional.ofNullable(policy.expiry()).ifPresent(ticks -> fields.add("expiry", Value.ofTicks(ticks)));
        Optional.ofNullable(policy.permissions()).ifPresent(letters -> fields.add("permissions", Value.of(letters)));
        return RecordFields.nested(fields);
    }
}

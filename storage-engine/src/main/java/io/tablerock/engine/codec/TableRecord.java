package io.tablerock.engine.codec;

import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the catalogue knows of a table.
 *
 * @param name in the case that it was created with
 * @param id prefixes the keys of its rows, and is never used for another table
 */
public record TableRecord(
        TableName name, long id, List<AccessPolicy> policies, List<IndexRecord> indexes, Expiry expiry) {
    public TableRecord(TableName name, long id) {
        this(name, id, List.of(), List.of(), Expiry.NONE);
    }

    /** Throws {@link IllegalArgumentException} or {@link ServiceException} unless {@link #encode} could have made it. */
    public static TableRecord decode(byte[] bytes) {
        RecordFields fields = new RecordFields(bytes);
        return new TableRecord(
                TableName.of(fields.text("name")),
                fields.number("id"),
                fields.list("policy", item -> decodePolicy(fields.record(item))),
                fields.list("index", item -> decodeIndex(fields.record(item))),
                fields.has("timeToLive")
                        ? new Expiry(fields.number("timeToLive"), fields.number("expiredThrough"))
                        : Expiry.NONE);
    }

    public byte[] encode() {
        PropertyList.Builder fields = new PropertyList.Builder()
                .add("name", Value.of(name.toString()))
                .add("id", Value.of(id));
        RecordFields.addList(
                fields,
                "policy",
                policies.stream().map(TableRecord::encodePolicy).toList());
        RecordFields.addList(
                fields, "index", indexes.stream().map(TableRecord::encodeIndex).toList());
        if (!expiry.isNone()) {
            fields.add("timeToLive", Value.of(expiry.timeToLive()))
                    .add("expiredThrough", Value.of(expiry.expiredThrough()));
        }
        return fields.build().bytes();
    }

    /** The ids under which the table keeps data: its own, and those of its indexes. */
    public List<Long> ids() {
        List<Long> ids = new ArrayList<>(List.of(id));
        indexes.forEach(index -> ids.add(index.id()));
        return ids;
    }

    public Optional<IndexRecord> index(String property) {
        return indexes.stream()
                .filter(index -> index.property().equals(property))
                .findFirst();
    }

    /** An empty table with the same settings. */
    public TableRecord renewed(LongSupplier freshIds) {
        return new TableRecord(
                name,
                freshIds.getAsLong(),
                policies,
                indexes.stream()
                        .map(index -> new IndexRecord(index.property(), freshIds.getAsLong(), true))
                        .toList(),
                new Expiry(expiry.timeToLive(), 0));
    }

    public TableRecord withPolicies(List<AccessPolicy> others) {
        return new TableRecord(name, id, others, indexes, expiry);
    }

    /** With {@code index} in place of the one on {@code property}. Either may be missing. */
    public TableRecord withIndex(String property, @Nullable IndexRecord index) {
        List<IndexRecord> others = Stream.concat(
                        indexes.stream().filter(old -> !old.property().equals(property)), Stream.ofNullable(index))
                .sorted(Comparator.comparing(IndexRecord::property))
                .toList();
        return new TableRecord(name, id, policies, others, expiry);
    }

    public TableRecord withExpiry(Expiry other) {
        return new TableRecord(name, id, policies, indexes, other);
    }

    private static AccessPolicy decodePolicy(RecordFields fields) {
        return new AccessPolicy(
                fields.text("id"),
                fields.has("start") ? fields.time("start") : null,
                fields.has("expiry") ? fields.time("expiry") : null,
                fields.has("permissions") ? fields.text("permissions") : null);
    }

    private static Value encodePolicy(AccessPolicy policy) {
        PropertyList.Builder fields = new PropertyList.Builder().add("id", Value.of(policy.id()));
        Optional.ofNullable(policy.start()).ifPresent(ticks -> fields.add("start", Value.ofTicks(ticks)));
        Optional.ofNullable(policy.expiry()).ifPresent(ticks -> fields.add("expiry", Value.ofTicks(ticks)));
        Optional.ofNullable(policy.permissions()).ifPresent(letters -> fields.add("permissions", Value.of(letters)));
        return RecordFields.nested(fields);
    }

    private static IndexRecord decodeIndex(RecordFields fields) {
        return new IndexRecord(fields.text("property"), fields.number("id"), fields.flag("ready"));
    }

    private static Value encodeIndex(IndexRecord index) {
        return RecordFields.nested(new PropertyList.Builder()
                .add("property", Value.of(index.property()))
                .add("id", Value.of(index.id()))
                .add("ready", Value.of(index.ready())));
    }
}

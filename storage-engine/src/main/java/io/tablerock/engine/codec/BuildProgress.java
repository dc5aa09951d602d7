package io.tablerock.engine.codec;

import io.tablerock.engine.store.Versioned;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.Value;
import java.util.Optional;

/**
 * How far the build of an index has come.
 *
 * @param rows how many it has passed
 * @param next the store key from which it goes on
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier, which is never compared.
public record BuildProgress(long rows, byte[] next) {
    public static BuildProgress decode(Optional<Versioned> stored) {
        return stored.map(record -> new RecordFields(record.value()))
                .map(fields -> new BuildProgress(fields.number("rows"), fields.bytes("next")))
                .orElse(new BuildProgress(0, new byte[0]));
    }

    public byte[] encode() {
        return new PropertyList.Builder()
                .add("rows", Value.of(rows))
                .add("next", Value.of(next))
                .build()
                .bytes();
    }
}

package io.tablerock.clients.legacy;

import com.microsoft.azure.storage.table.TablePayloadFormat;
import io.tablerock.clients.ClientContract;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The contract, with the limits that both releases of azure-storage have. */
abstract class LegacyContract extends ClientContract {
    LegacyContract(String name, TablePayloadFormat format) {
        super(name, new LegacyClient(format));
    }

    @Override
    protected Object asRead(Object value) {
        // A java.util.Date holds milliseconds.
        return value instanceof Instant instant ? instant.truncatedTo(ChronoUnit.MILLIS) : value;
    }
}

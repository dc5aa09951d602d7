package io.tablerock.protocol.odata;

import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.payload.EntitySet;

/**
 * What a request's surroundings contribute to its answer. The operations of a batch share the batch's.
 *
 * @param baseUrl as in {@link EntitySet}
 */
public record CallContext(String baseUrl, String account, ServiceVersion version, RequestStamp stamp) {
    EntitySet entitySet(String name) {
        return new EntitySet(baseUrl, account, name, stamp.time());
    }

    void requireVersion(ServiceVersion.Change change, ServiceError otherwise) {
        if (version.isBefore(change)) {
            throw otherwise.exception();
        }
    }
}

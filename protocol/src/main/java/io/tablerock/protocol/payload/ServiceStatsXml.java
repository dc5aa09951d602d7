package io.tablerock.protocol.payload;

import io.tablerock.protocol.http.HttpDate;
import io.tablerock.protocol.model.ByteWriter;

/** The {@code StorageServiceStats} document. */
public final class ServiceStatsXml {
    private ServiceStatsXml() {}

    public static ByteWriter write(long lastSyncTime) {
        return XmlWriter.documentWithByteOrderMark()
                .start("StorageServiceStats")
                .start("GeoReplication")
                .element("Status", "live")
                .element("LastSyncTime", HttpDate.format(lastSyncTime))
                .finish();
    }
}

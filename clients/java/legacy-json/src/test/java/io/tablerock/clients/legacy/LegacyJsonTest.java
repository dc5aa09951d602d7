package io.tablerock.clients.legacy;

import com.microsoft.azure.storage.CloudStorageAccount;
import com.microsoft.azure.storage.SharedAccessAccountPolicy;
import com.microsoft.azure.storage.table.TablePayloadFormat;
import io.tablerock.clients.Server;
import java.time.Instant;
import java.util.Date;

final class LegacyJsonTest extends LegacyContract {
    LegacyJsonTest() {
        super("LegacyJavaJson", TablePayloadFormat.Json);
    }

    @Override
    protected String readOnlyAccountSas(Instant expiry) throws Exception {
        var grant = new SharedAccessAccountPolicy();
        grant.setServiceFromString("t");
        grant.setResourceTypeFromString("sco");
        grant.setPermissionsFromString("rl");
        grant.setSharedAccessExpiryTime(Date.from(expiry));
        return CloudStorageAccount.parse(Server.CONNECTION_STRING).generateSharedAccessSignature(grant);
    }
}

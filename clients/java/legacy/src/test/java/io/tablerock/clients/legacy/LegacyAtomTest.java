package io.tablerock.clients.legacy;

import com.microsoft.azure.storage.table.TablePayloadFormat;
import java.time.Instant;
import org.junit.jupiter.api.Assumptions;

final class LegacyAtomTest extends LegacyContract {
    @SuppressWarnings("deprecation") // Atom is what this release is here for.
    LegacyAtomTest() {
        super("LegacyJavaAtom", TablePayloadFormat.AtomPub);
    }

    @Override
    protected String sasDenial(String code) {
        // Before version 2015-04-05, Azure answers 404 to whatever a SAS does not grant.
        return "ResourceNotFound";
    }

    @Override
    protected String readOnlyAccountSas(Instant expiry) {
        return Assumptions.abort("This release is older than the account SAS");
    }
}
